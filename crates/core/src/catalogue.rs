//! The real tools of widely used servers.
