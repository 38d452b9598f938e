//! Tells a server of the catalogue by the way that it is started or reached.

/// Each address with its entry's id.
type Table = &'static [(&'static str, &'static str)];

/// Packages, images and Go modules.
const PACKAGES: Table = &[
    ("@brave/brave-search-mcp-server", "brave-search"),
    ("@eslint/mcp", "eslint"),
    ("@modelcontextprotocol/server-everything", "everything"),
    ("@modelcontextprotocol/server-filesystem", "filesystem"),
    ("@modelcontextprotocol/server-github", "github-reference"),
    ("@modelcontextprotocol/server-memory", "memory"),
    ("@modelcontextprotocol/server-postgres", "postgres"),
    ("@modelcontextprotocol/server-puppeteer", "puppeteer"),
    ("@modelcontextprotocol/server-sequential-thinking", "sequential-thinking"),
    ("@modelcontextprotocol/server-slack", "slack-reference"),
    ("@notionhq/notion-mcp-server", "notion"),
    ("@perplexity-ai/mcp-server", "perplexity"),
    ("@playwright/mcp", "playwright"),
    ("@sentry/mcp-server", "sentry"),
    ("@stripe/mcp", "stripe"),
    ("@supabase/mcp-server-supabase", "supabase"),
    ("@upstash/context7-mcp", "context7"),
    ("chrome-devtools-mcp", "chrome-devtools"),
    ("exa-mcp-server", "exa"),
    ("figma-developer-mcp", "framelink"),
    ("firecrawl-mcp", "firecrawl"),
    ("ghcr.io/github/github-mcp-server", "github"),
    ("ghcr.io/oraios/serena", "serena"),
    ("github.com/github/github-mcp-server/cmd/github-mcp-server", "github"),
    ("mcp-server-fetch", "fetch"),
    ("mcp-server-git", "git"),
    ("mcp-server-time", "time"),
    ("mcp/context7", "context7"),
    ("mcp/everything", "everything"),
    ("mcp/fetch", "fetch"),
    ("mcp/filesystem", "filesystem"),
    ("mcp/git", "git"),
    ("mcp/memory", "memory"),
    ("mcp/notion", "notion"),
    ("mcp/playwright", "playwright"),
    ("mcp/sequentialthinking", "sequential-thinking"),
    ("mcp/stripe", "stripe"),
    ("mcp/time", "time"),
    ("mcr.microsoft.com/playwright/mcp", "playwright"),
    ("next-devtools-mcp", "next-devtools"),
    ("repomix", "repomix"),
    ("serena-agent", "serena"),
    ("tavily-mcp", "tavily"),
    ("xcodebuildmcp", "xcodebuildmcp"),
];

/// Installed programs. A package of the same name may be a stranger's.
const PROGRAMS: Table =
    &[("github-mcp-server", "github"), ("serena", "serena"), ("serena-mcp-server", "serena")];

const REPOSITORIES: Table = &[("github.com/oraios/serena", "serena")];

/// Each stands for the paths below it too.
const URLS: Table = &[
    ("127.0.0.1:3845", "figma"),
    ("api.githubcopilot.com/mcp", "github"),
    ("drivemcp.googleapis.com", "google-drive"),
    ("localhost:3845", "figma"),
    ("mcp.atlassian.com", "atlassian"),
    ("mcp.context7.com", "context7"),
    ("mcp.deepwiki.com", "deepwiki"),
    ("mcp.exa.ai", "exa"),
    ("mcp.figma.com", "figma"),
    ("mcp.firecrawl.dev", "firecrawl"),
    ("mcp.linear.app", "linear"),
    ("mcp.notion.com", "notion-remote"),
    ("mcp.sentry.dev", "sentry"),
    ("mcp.slack.com", "slack"),
    ("mcp.stripe.com", "stripe"),
    ("mcp.supabase.com", "supabase"),
    ("mcp.tavily.com", "tavily"),
];

pub fn id_of(command: &[&str]) -> Option<&'static str> {
    let program = command.first()?.rsplit(['/', '\\']).next()?.trim_end_matches(".exe");
    // A package is named early, and a command can be a whole script.
    let words = command.iter().flat_map(|argument| argument.split([' ', '"', '\''])).take(200);
    let mut words = words.filter(|word| !word.starts_with('-'));
    find(PROGRAMS, |known| known == program).or_else(|| words.find_map(id_of_word))
}

fn id_of_word(word: &str) -> Option<&'static str> {
    match word.split_once("://") {
        Some(("git+https", address)) => {
            let repository = without_version(address).trim_end_matches(".git");
            find(REPOSITORIES, |known| known == repository)
        }
        Some(("http" | "https", address)) => find(URLS, |known| {
            address
                .strip_prefix(known)
                .is_some_and(|it| it.is_empty() || it.starts_with(['/', '?']))
        }),
        _ => {
            let package = without_version(word.trim_start_matches("docker.io/"));
            // `python -m` takes the module's name.
            find(PACKAGES, |known| {
                known.len() == package.len() && known.split('-').eq(package.split(['-', '_']))
            })
        }
    }
}

/// Also without an image's tag, or a Python package's extras.
fn without_version(word: &str) -> &str {
    let end = word.match_indices(['@', '=', ':', '>', '~', '[']).find(|(at, _)| *at > 0);
    end.and_then(|(at, _)| word.get(..at)).unwrap_or(word)
}

fn find(table: Table, is_it: impl Fn(&str) -> bool) -> Option<&'static str> {
    table.iter().find(|(known, _)| is_it(known)).map(|(_, id)| *id)
}
