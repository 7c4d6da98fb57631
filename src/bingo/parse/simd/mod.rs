//! Vector kernels for the common forms. They hold no rules: what one declines is read line by line.

pub mod records;
pub mod scan;
pub mod squeeze;
pub mod template;
