//! Programs that start another one, and how far Claude Code looks through each.

use super::{Word, variables};
use crate::text::is_among;

/// Who looks through a wrapper. Each one also has those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// Deny and ask rules.
    Guards,
    /// The checks on files and on programs such as `eval`.
    Checks,
    /// Allow rules, and `acceptEdits` mode.
    Allow,
    /// The list of commands that run with no rule.
    ReadOnly,
}

#[derive(Debug)]
pub struct Wrapper {
    name: &'static str,
    pub sight: Sight,
    /// The flags without a value that Claude Code follows. For guards, any will do.
    switches: &'static str,
    /// The flags with a value.
    options: &'static str,
    /// How many words stand between the flags and the command.
    operands: usize,
}

const fn wrapper(
    name: &'static str,
    sight: Sight,
    switches: &'static str,
    options: &'static str,
    operands: usize,
) -> Wrapper {
    Wrapper { name, sight, switches, options, operands }
}

#[rustfmt::skip]
const WRAPPERS: &[Wrapper] = &[
    wrapper("builtin", Sight::ReadOnly, "--", "", 0),
    wrapper("command", Sight::ReadOnly, "-p --", "", 0),
    wrapper("noglob", Sight::ReadOnly, "", "", 0),
    wrapper("timeout", Sight::ReadOnly, "-v --verbose --foreground --preserve-status", "-k -s --kill-after --signal", 1),
    wrapper("nice", Sight::Allow, "", "-n", 0),
    wrapper("nohup", Sight::Allow, "", "", 0),
    wrapper("stdbuf", Sight::Allow, "", "-i -o -e", 0),
    wrapper("time", Sight::Allow, "", "", 0),
    wrapper("env", Sight::Checks, "-i -0 -v", "-u -C --unset --chdir", 0),
    wrapper("chrt", Sight::Guards, "", "", 1),
    wrapper("doas", Sight::Guards, "", "-u -C", 0),
    wrapper("exec", Sight::Guards, "", "-a", 0),
    wrapper("flock", Sight::Guards, "", "-w -E --timeout", 1),
    wrapper("ionice", Sight::Guards, "", "-c -n --class --classdata", 0),
    wrapper("ltrace", Sight::Guards, "", "-e -o -p -s", 0),
    wrapper("nocorrect", Sight::Guards, "", "", 0),
    wrapper("nsenter", Sight::Guards, "", "-t --target", 0),
    wrapper("pkexec", Sight::Guards, "", "--user", 0),
    wrapper("script", Sight::Guards, "", "", 0),
    wrapper("setsid", Sight::Guards, "", "", 0),
    wrapper("strace", Sight::Guards, "", "-e -o -p -s", 0),
    wrapper("sudo", Sight::Guards, "", "-u -g -h -p -r -t -C -D -R -T -U --user --group --host --prompt --chdir", 0),
    wrapper("taskset", Sight::Guards, "", "", 1),
    wrapper("unshare", Sight::Guards, "", "", 0),
    wrapper("watch", Sight::Guards, "", "-n --interval", 0),
    wrapper("xargs", Sight::Guards, "", "-a -d -n -s -E -I -L -P --arg-file --delimiter --max-args --max-chars --max-procs", 0),
];

/// A wrapper with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub sight: Sight,
    /// How many words it takes up.
    pub length: usize,
    /// It has an argument that Claude Code does not follow.
    pub is_odd: bool,
}

/// The wrapper with which `words` start, where a command follows it.
pub fn layer(program: &str, words: &[Word]) -> Option<Layer> {
    let wrapper = WRAPPERS.iter().find(|it| it.name == program)?;
    let (mut at, mut operands, mut is_odd) = (1, wrapper.operands, false);
    loop {
        let word = words.get(at)?.text.as_str();
        if program == "command" && matches!(word, "-v" | "-V") {
            return None;
        } else if word.starts_with('-') && (operands == wrapper.operands || program == "flock") {
            at += usize::from(wrapper.takes_value(word));
            is_odd |= !wrapper.follows(word, &words.get(at)?.text);
        } else if operands > 0 {
            operands -= 1;
            let number = word.trim_end_matches(['s', 'm', 'h', 'd']);
            is_odd |= !number.split('.').all(|it| it.parse::<u32>().is_ok());
        } else if program == "stdbuf" && (is_odd || at == 1) {
            return None;
        } else if program != "env" || variables::assigned(word).is_none() {
            is_odd |= program == "time" && (word == "!" || word == "time" || word.contains('='));
            return Some(Layer {
                sight: wrapper.sight,
                length: at,
                is_odd: is_odd && wrapper.sight > Sight::Guards,
            });
        }
        at += 1;
    }
}

impl Wrapper {
    /// Whether the next word is this flag's value. In `-Eu me`, it belongs to the last letter.
    fn takes_value(&self, flag: &str) -> bool {
        if flag.starts_with("--") {
            return is_among(self.options, flag);
        }
        let is_option =
            |letter: char| self.options.split(' ').any(|it| it.len() == 2 && it.ends_with(letter));
        flag.find(is_option) == Some(flag.len() - 1)
    }

    fn follows(&self, flag: &str, value: &str) -> bool {
        let is_joined =
            flag.get(..2).is_some_and(|it| is_among(self.options, it)) && flag.len() > 2;
        match self.name {
            "nice" => value.parse::<i32>().is_ok(),
            "stdbuf" => is_joined,
            "env" => flag == "-u" || is_among(self.switches, flag),
            _ => {
                is_joined
                    || is_among(self.switches, flag)
                    || is_among(self.options, flag.split('=').next().unwrap_or(flag))
            }
        }
    }
}
