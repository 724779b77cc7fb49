#!/bin/sh
# Puts the gate in front of an OpenAI-compatible endpoint, and talks to it with curl.
#
#   examples/proxy_with_curl.sh http://localhost:11434/v1 llama3.2
#
# OPENAI_API_KEY, if set, is passed on to the upstream. PORT chooses the proxy's port.
set -eu

upstream=${1:?give the upstream URL, such as http://localhost:11434/v1}
model=${2:?give a model name that the upstream serves}
port=${PORT:-8000}

agentgate serve --upstream "$upstream" --port "$port" --db :memory: &
proxy=$!
trap 'kill "$proxy" 2>/dev/null && wait "$proxy"' EXIT
until curl -fs -o /dev/null "http://127.0.0.1:$port/healthz"; do
    kill -0 "$proxy" 2>/dev/null || exit 2
    sleep 0.2
done

chat() {
    curl -sSN "http://127.0.0.1:$port/v1/chat/completions" \
        -H "Authorization: Bearer ${OPENAI_API_KEY:-none}" \
        -H "Content-Type: application/json" \
        -d "$1"
    printf '\n\n'
}

echo "A clear request. The agentgate field says what the gate did, and why."
chat '{"model": "'"$model"'", "messages": [{"role": "user", "content": "What is the capital of France?"}]}'

echo "An ambiguous one, streamed. The report rides on the chunk that has the finish reason."
chat '{"model": "'"$model"'", "stream": true, "messages": [{"role": "user", "content": "Tell me about Mercury"}]}'
