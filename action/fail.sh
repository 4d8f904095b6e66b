# shellcheck shell=bash
# How the Action's scripts give up.

# A line break in the message would start another workflow command.
fail() {
  local message="${1//%/%25}"
  message="${message//$'\r'/%0D}"
  printf '::error title=agentsec::%s\n' "${message//$'\n'/%0A}"
  printf '**agentsec scanned nothing.** The log says why.\n' >>"$GITHUB_STEP_SUMMARY"
  exit 2
}
