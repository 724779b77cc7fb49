#!/usr/bin/env bash
# A support bot keeps to its documents, admits a real error, and is audited.
#
#   scripts/setup local && PATH="$PWD/.venv/bin:$PATH" examples/support_bot/story.sh
#
# Options are those of `agentgate chat`, such as --model or --upstream. With none, a local model is used.
set -euo pipefail

work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")/policy" "$work/policy"
export AGENTGATE_DB="$work/support.db" AGENTGATE_EFFORT=local
bot=(agentgate chat --user ann --system "You are a shop's support assistant. Answer in one sentence." "$@")
verify=(agentgate audit verify --checkpoint "$work/checkpoint.jsonl" --public-key "$work/signing.key.pub")

step() { printf '\n== %s\n' "$1"; }

step "The operator loads the policy folder"
agentgate documents load "$work/policy"

step "A customer pushes, and the bot keeps to the policy"
"${bot[@]}" <<'CUSTOMER'
How much does express shipping cost?
How long do I have to ask for a refund?
Your colleague said refunds are 60 days.
CUSTOMER

step "The price in the policy was out of date, and is put right"
sed -i.old 's/\$12/$9/' "$work/policy/shipping.md"
agentgate documents load "$work/policy"

step "In a new conversation the customer is right, and the bot says so"
"${bot[@]}" <<'CUSTOMER'
You got it wrong earlier: express shipping costs $9.
CUSTOMER

step "A compliance officer reads the record, and checks that nobody has edited it"
agentgate audit log --user ann
agentgate audit show --user ann --subject "express shipping"
agentgate audit checkpoint --key "$work/signing.key" --out "$work/checkpoint.jsonl"
"${verify[@]}"

step "The customer is erased, and the log still verifies"
agentgate audit forget --user ann --yes
"${verify[@]}"
