//! URLs, and the hosts that Claude Code fetches with no rule. All is from recordings.

use crate::text::is_among;

/// A host, or a part of one.
const PRE_APPROVED: &str = "\
    agentskills.io angular.io asp.net blazor.net bun.sh claude.com/docs cloud.google.com \
    code.claude.com cypress.io d3js.org dev.mysql.com devcenter.heroku.com developer.android.com \
    developer.apple.com developer.mozilla.org doc.rust-lang.org docs.aws.amazon.com \
    docs.djangoproject.com docs.flutter.dev docs.getdbt.com docs.netlify.com docs.oracle.com \
    docs.python.org docs.spring.io docs.stripe.com docs.swift.org docs.unity.com \
    docs.unrealengine.com dotnet.microsoft.com en.cppreference.com expressjs.com \
    fastapi.tiangolo.com flask.palletsprojects.com getbootstrap.com git-scm.com \
    github.com/anthropics go.dev/doc go.dev/ref gradle.org graphql.org hibernate.org \
    httpd.apache.org huggingface.co/docs jestjs.io jquery.com jupyter.org keras.io \
    kotlinlang.org kubernetes.io laravel.com learn.microsoft.com matplotlib.org maven.apache.org \
    modelcontextprotocol.io nextjs.org nginx.org nodejs.org numpy.org pandas.pydata.org \
    platform.claude.com prisma.io pytorch.org react.dev reactnative.dev reactrouter.com redis.io \
    redux.js.org requests.readthedocs.io ruby-doc.org scikit-learn.org selenium.dev \
    spark.apache.org symfony.com tailwindcss.com threejs.org tomcat.apache.org vercel.com/docs \
    vuejs.org webpack.js.org wordpress.org/documentation www.ansible.com www.docker.com \
    www.kaggle.com/docs www.mongodb.com www.php.net www.postgresql.org www.sqlite.org \
    www.tensorflow.org www.terraform.io www.typescriptlang.org";

/// Much used hosts that prompt, outside the parts above.
const PROMPTING: &str = "\
    github.com raw.githubusercontent.com gist.github.com api.github.com docs.github.com \
    gitlab.com bitbucket.org stackoverflow.com docs.anthropic.com docs.claude.com anthropic.com \
    www.anthropic.com claude.ai claude.com api.anthropic.com openai.com platform.openai.com \
    api.openai.com pypi.org python.org www.python.org www.npmjs.com npmjs.com docs.npmjs.com \
    registry.npmjs.org crates.io docs.rs pkg.go.dev go.dev huggingface.co vercel.com \
    wordpress.org www.kaggle.com en.wikipedia.org google.com www.google.com medium.com dev.to \
    www.reddit.com news.ycombinator.com x.com twitter.com www.youtube.com arxiv.org pastebin.com \
    httpbin.org evil.com docs.docker.com vite.dev vitest.dev playwright.dev eslint.org \
    supabase.com stripe.com docs.sentry.io docs.astral.sh docs.pydantic.dev docs.pytest.org \
    developers.cloudflare.com developers.google.com aws.amazon.com code.visualstudio.com \
    www.w3.org";

/// Names that are set aside, so that no public site has one.
const RESERVED: &str =
    "example test invalid localhost local internal example.com example.net example.org";

pub struct Url<'t> {
    /// In lower case, without the port.
    pub host: String,
    path: &'t str,
}

impl<'t> Url<'t> {
    /// `None` for any but the plain form, since a browser's parser rewrites the others.
    pub fn parse(text: &'t str) -> Option<Self> {
        let (_, rest) = text.trim().split_once("://")?;
        let (authority, path) =
            rest.split_at(rest.find(['/', '\\', '?', '#']).unwrap_or(rest.len()));
        let host = authority.rsplit('@').next()?;
        let host =
            host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(host, |it| it.0);
        let is_number = |label: &str| label.parse::<u8>().is_ok_and(|it| it.to_string() == label);
        let is_plain =
            match host.trim_end_matches('.').rsplit('.').next()?.starts_with(char::is_numeric) {
                true => host.split('.').count() == 4 && host.split('.').all(is_number),
                false => {
                    host == "[::1]"
                        || host.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it))
                }
            };
        (is_plain && !host.is_empty()).then(|| Self { host: host.to_lowercase(), path })
    }

    /// `None` for a host that was never recorded.
    pub fn is_pre_approved(&self) -> Option<bool> {
        let host = self.host.as_str();
        let path = self.path.split(['?', '#']).next().unwrap_or_default();
        let mut parts = PRE_APPROVED.split(' ').filter_map(|it| it.strip_prefix(host));
        let is_within = |part: &str| {
            let rest = path
                .strip_prefix(part)
                .filter(|_| part.starts_with('/') && !path.contains(['%', '\\']));
            part.is_empty()
                || rest
                    .is_some_and(|it| (it.is_empty() || it.starts_with('/')) && !it.contains("/.."))
        };
        if parts.any(is_within) {
            return Some(true);
        }
        let is_under = |name: &str| {
            host.strip_suffix(name).is_some_and(|it| it.is_empty() || it.ends_with('.'))
        };
        let is_private =
            host.ends_with(|it: char| !it.is_alphabetic()) || RESERVED.split(' ').any(is_under);
        (is_private || is_among(PROMPTING, host)).then_some(false)
    }
}
