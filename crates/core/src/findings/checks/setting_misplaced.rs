use crate::findings::Explanation;

pub const CODE: &str = "setting-misplaced";

pub const EXPLANATION: Explanation = Explanation {
    code: CODE,
    summary: "A setting stands where Claude Code does not read it.",
    details: "",
    example: "",
};
