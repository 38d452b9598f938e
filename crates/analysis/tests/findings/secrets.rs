//! Credentials in rules. Every value here is made up.

use crate::{findings, scenario};
use rulescope_analysis::findings::secrets::hidden;
use rulescope_analysis::findings::{Code, accept_rule};
use rulescope_analysis::fixes::{fix_all, fixes};
use serde_json::json;

const SECRET: &str = "made0up0value0000";

/// `§` stands for the secret.
const HOLDERS: &[&str] = &[
    r#"Bash(curl -H "Authorization: Bearer §" *)"#,
    "Bash(curl -H 'Authorization: Basic §==' *)",
    r#"Bash(curl -H "X-Api-Key: §":*)"#,
    r#"Bash(curl -d "{\"password\":\"§\"}" *)"#,
    "Bash(curl -u me:§ https://a.example)",
    "Bash(curl https://a.example/?a=b&access_token=§&c=d)",
    "Bash(psql postgres://me:§@db.example/app *)",
    "Bash(PGPASSWORD=§ psql:*)",
    r#"Bash(export STRIPE_SECRET_KEY="a §")"#,
    "Bash(tool login --token §:*)",
    "Bash(mysql -u root -p§ *)",
    "Bash(sshpass -p '§' ssh *)",
    "Bash(echo ghp_§ | gh auth login)",
    "WebFetch(https://me:§@a.example/*)",
    "bash(API_KEY=§ tool :*)",
];

#[test]
fn no_finding_fix_or_acceptance_holds_the_secret() {
    for rule in HOLDERS.iter().map(|it| it.replace('§', SECRET)) {
        assert!(!hidden(&rule).contains(SECRET), "{rule}");
        // Other findings quote it too: as shadowed, as shadowing, and as repeated.
        let lists = json!({"allow": [rule, rule, rule, rule, rule], "deny": [rule]});
        let scenario = scenario(json!({"servers": [], "rules": {"local": lists}}));
        let found = findings(&scenario);
        let fixes: Vec<_> = found.iter().map(|it| fixes(&scenario, it)).collect();
        let accepted: Vec<_> = found.iter().map(|it| accept_rule(&scenario, it)).collect();
        let all = json!([found, fixes, accepted, fix_all(&scenario, true)]).to_string();
        assert!(found.iter().any(|it| it.code == Code::SecretInRule), "{rule}");
        assert!(!all.contains(SECRET), "{all}");
    }
}

#[test]
fn ordinary_rules_hold_none() {
    for rule in [
        r#"Bash(curl -H "Authorization: Bearer $TOKEN" *)"#,
        r#"Bash(curl -H "Authorization: Bearer *)"#,
        r#"Bash(curl -H "Authorization: token ${GITHUB_TOKEN}":*)"#,
        "Bash(GH_TOKEN=$(gh auth token) gh api *)",
        "Bash(gh auth token:*)",
        "Bash(npm run token:refresh-all)",
        "Bash(npm run reset-password:staging)",
        "Bash(MAX_TOKENS=100000000 tool *)",
        "Bash(PGPASSWORD=postgres psql *)",
        "Bash(docker login --password-stdin registry.example)",
        "Bash(docker run -u 1000:1000 -p 8080:8080 *)",
        "Bash(gcloud secrets versions access latest --secret=database-url)",
        "Bash(git checkout 4f01c8f5cd9f61abe25e6f2ff032d862629402dd)",
        "Bash(curl http://localhost:3000/@me)",
        "Bash(mysql -p database *)",
        "Bash(* --password *)",
        "Bash(grep -r password: src/config)",
        "Bash(pip install sk-learn-extras-for-everyone)",
        "Read(./secrets/token.json)",
        "Skill(secret:rotate-all)",
    ] {
        assert_eq!(hidden(rule), rule);
    }
}
