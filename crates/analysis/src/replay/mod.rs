//! Past calls, judged by today's rules.
