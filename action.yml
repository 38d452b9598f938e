name: Rulescope
description: Checks Claude Code's permission rules, and shows what a pull request opens up
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The project's folder
    default: .
  fail-on:
    description: "The least severity of a finding that fails the job: error, warning or note"
    default: error
  diff-fail-on:
    description: The changes that fail the job, as for `rulescope diff --fail-on`
    default: any
  base:
    description: A branch, tag or commit to compare with. By default, the base of the pull request
  package:
    description: The path or URL of Rulescope's npm tarball. By default, the release or revision that `uses` names

runs:
  using: composite
  steps:
    # Values go in through the environment alone. In `run`, an expression would be pasted into the script.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packages/action/run"'
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_DIFF_FAIL_ON: ${{ inputs.diff-fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PACKAGE: ${{ inputs.package }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
