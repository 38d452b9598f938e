//! The tool calls in Claude Code's transcripts.
