//! Other ordinary ways to type the command that a rule is about.

use rulescope_core::specifiers::{CommandForm, CommandPattern};

/// A command's names, what usually follows it, and its flags that take no value. A `/` parts what
/// means the same. Operands after a `?` are often left out.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("git push", "?origin main", "-f/--force,-d/--delete,--force-with-lease,--mirror,--no-verify"),
    ("git reset", "?HEAD", "--hard"),
    ("git clean", "?.", "-f/--force,-d,-x"),
    ("git branch", "main", "-D/--delete --force,-d/--delete"),
    ("git checkout", "main", "-f/--force"),
    ("git commit", "?-m test", "-n/--no-verify,--amend"),
    ("git add", "?.", "-A/--all,-f/--force"),
    ("git rebase", "main", "-i/--interactive"),
    ("git tag", "test", "-d/--delete,-f/--force"),
    ("rm", "build", "-r/-R/--recursive,-f/--force"),
    ("chmod", "777 build", "-R/--recursive"),
    ("chown", "root build", "-R/--recursive"),
    ("kill", "1", "-9/-KILL"),
    ("curl", "https://example.com", ""),
    ("wget", "https://example.com", ""),
    ("sudo", "ls", ""),
    ("env", "", ""),
    ("set", "", ""),
    ("npm install/npm i/npm add", "test", "-g/--global"),
    ("npm uninstall/npm rm", "test", "-g/--global"),
    ("npm publish", "?--tag latest", ""),
    ("pnpm install/pnpm i", "test", "-g/--global"),
    ("pip install/pip3 install/python3 -m pip install", "test", ""),
    ("docker rm/docker container rm", "test", "-f/--force"),
    ("docker rmi/docker image rm", "test", "-f/--force"),
    ("docker run/docker container run", "test", ""),
    ("docker exec/docker container exec", "test ls", ""),
    ("docker push/docker image push", "test", ""),
    ("docker system prune", "?--volumes", "-a/--all,-f/--force"),
    ("kubectl delete", "pod test", "--all"),
    ("helm uninstall/helm delete", "test", ""),
    ("terraform destroy/terraform apply -destroy", "?-auto-approve", ""),
    ("terraform apply", "?-auto-approve", ""),
];

/// An option that is often typed before the subcommand.
const LEADING_OPTIONS: &[(&str, &str)] = &[
    ("git", "-C ."),
    ("kubectl", "-n default"),
    ("helm", "-n default"),
    ("terraform", "-chdir=."),
    ("npm", "--prefix ."),
    ("pnpm", "-C ."),
    ("aws", "--profile default"),
];

#[derive(Debug, Default)]
pub struct Respellings {
    /// The likeliest first. Some may match the rule itself.
    pub spellings: Vec<Spelling>,
    /// Patterns for the command with any flags, where the rule is about some.
    pub with_any_flags: Vec<String>,
}

#[derive(Debug)]
pub struct Spelling {
    pub command: String,
    /// Patterns that between them match it, and the likes of it.
    pub patterns: Vec<String>,
}

/// A rule's words, taken apart.
struct Command<'t> {
    /// Its own name first.
    names: Vec<&'t str>,
    /// Each way to write its flags. One empty text, if it has none.
    flags: Vec<String>,
    operands: String,
    /// What stands for operands in an example, where the rule has none.
    sample: &'t str,
    /// What ends a pattern: ` *`, `*` or nothing.
    end: &'t str,
}

pub fn respellings(pattern: &CommandPattern) -> Option<Respellings> {
    if let Some(spelling) = with_other_shell(pattern.text()) {
        return Some(Respellings { spellings: vec![spelling], ..Respellings::default() });
    }
    Some(Command::parse(pattern)?.respellings())
}

/// `curl * | sh`
fn with_other_shell(text: &str) -> Option<Spelling> {
    let (fetch, shell) = text.split_once('|')?;
    let program =
        ["curl", "wget"].into_iter().find(|it| fetch.starts_with(it) && fetch.contains('*'))?;
    let (one, other) = if shell.contains("bash") { ("bash", "sh") } else { ("sh", "bash") };
    (shell.trim_matches([' ', '*', ':']) == one).then(|| Spelling {
        command: format!("{program} https://example.com | {other}"),
        patterns: vec![format!("{program} * | {other}")],
    })
}

impl<'t> Command<'t> {
    fn parse(pattern: &'t CommandPattern) -> Option<Self> {
        let text = pattern.text();
        let without = |end, as_end| Some((text.strip_suffix(end)?, as_end));
        let (stem, end) =
            without(":*", " *").or(without(" *", " *")).or(without("*", "*")).unwrap_or((text, ""));
        let after =
            |name: &str| stem.strip_prefix(name).filter(|it| it.is_empty() || it.starts_with(' '));
        let known = COMMANDS.iter().find_map(|(names, sample, flags)| {
            let (name, rest) = names.split('/').find_map(|name| Some((name, after(name)?)))?;
            Some((name, rest, *names, *sample, *flags))
        });
        let Some((name, rest, names, sample, known_flags)) = known else {
            let is_alone = pattern.form() == CommandForm::Exact && !stem.contains(' ');
            let (sample, end) = if is_alone { ("example", " *") } else { ("", end) };
            let (flags, operands) = (vec![String::new()], String::new());
            let is_plain = end != "*" && !stem.contains(['*', '|', '&', ';', '(', ')']);
            return is_plain.then(|| Self { names: vec![stem], flags, operands, sample, end });
        };
        // `git push * --force` is one of the spellings of `git push --force *`.
        let rest = rest.strip_prefix(" * -").and(rest.strip_prefix(" *")).unwrap_or(rest);
        if rest.contains(['*', '|', '&', ';', '(', ')']) {
            return None;
        }
        let (flags, operands): (Vec<&str>, _) =
            rest.split_whitespace().partition(|it| it.starts_with('-'));
        let (flags, operands) = match ways_to_write(&flags, known_flags) {
            Some(ways) => (ways, operands.join(" ")),
            None => (vec![String::new()], rest.trim().to_owned()),
        };
        let names = [name].into_iter().chain(names.split('/').filter(|it| *it != name)).collect();
        let end = if operands.is_empty() { " *" } else { end };
        Some(Self { names, flags, operands, sample, end })
    }

    fn respellings(&self) -> Respellings {
        let Self { operands, end, .. } = self;
        let sample =
            if operands.is_empty() { self.sample.trim_start_matches('?') } else { operands };
        let has_flags = self.flags.iter().any(|it| !it.is_empty());
        let is_optional = has_flags && operands.is_empty() && self.sample.starts_with('?');
        let usual = if is_optional { "" } else { sample };
        let mut found = Respellings::default();
        let mut add = |words: &[&str], patterns| {
            found.spellings.push(Spelling { command: joined(words), patterns });
        };
        for name in &self.names {
            for flags in &self.flags {
                let pattern = joined(&[name, flags, operands]) + end;
                add(&[name, flags, usual], vec![pattern.clone()]);
                if is_optional {
                    add(&[name, flags, sample], vec![pattern]);
                }
            }
            for flags in self.flags.iter().filter(|_| has_flags && *name != "kill") {
                let patterns = match operands.is_empty() {
                    true => vec![format!("{name} * {flags}"), format!("{name} * {flags} *")],
                    false => vec![format!("{name} {operands} {flags}{end}")],
                };
                add(&[name, sample, flags], patterns);
            }
        }
        let mut any_flags: Vec<String> =
            self.names.iter().map(|name| format!("{name} *")).collect();
        for (program, subcommand) in self.names.iter().filter_map(|name| name.split_once(' ')) {
            let option =
                LEADING_OPTIONS.iter().find(|it| it.0 == program && !subcommand.starts_with('-'));
            let Some((_, option)) = option else { continue };
            let start = format!("{program} -* {subcommand}{}", if has_flags { "*" } else { "" });
            for flags in &self.flags {
                let pattern = joined(&[&start, flags, operands]);
                let patterns = match end.is_empty() {
                    true => vec![pattern],
                    false if has_flags => vec![pattern + "*"],
                    false => vec![pattern.clone() + end, pattern],
                };
                add(&[program, option, subcommand, flags, usual], patterns);
            }
            any_flags.push(start);
        }
        Respellings { with_any_flags: if has_flags { any_flags } else { Vec::new() }, ..found }
    }
}

/// As they are written, then each other way. `None` where a flag is not known, and may take a value.
fn ways_to_write(flags: &[&str], known: &str) -> Option<Vec<String>> {
    let same = |flag: &str| known.split(',').find(|names| names.split('/').any(|it| it == flag));
    let mut meant: Vec<&str> = Vec::new();
    for flag in flags {
        match same(flag) {
            Some(names) => meant.push(names),
            None if flag.len() < 3 || flag.len() > 5 => return None,
            None => {
                for letter in flag.chars().skip(1) {
                    meant.push(same(&format!("-{letter}"))?);
                }
            }
        }
    }
    let mut ways = vec![flags.join(" ")];
    if let [names] = meant[..] {
        ways.extend(names.split('/').map(str::to_owned));
    }
    for _ in 0..if meant.len() > 1 { 2 } else { 0 } {
        meant.reverse();
        let short: Vec<&str> = meant.iter().filter_map(|it| it.split('/').next()).collect();
        let long: Vec<&str> = meant.iter().filter_map(|it| it.rsplit('/').next()).collect();
        if short.iter().all(|it| it.len() == 2) {
            ways.push(["-", &short.concat().replace('-', "")].concat());
        }
        ways.extend([short.join(" "), long.join(" ")]);
    }
    Some(super::without_repeats(ways))
}

fn joined(words: &[&str]) -> String {
    words.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
}
