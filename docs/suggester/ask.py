"""A suggester for any server with an OpenAI-style chat interface, such as llama.cpp or Ollama.

    suggester = python3 ask.py http://localhost:11434/v1 MODEL

A server that needs a key gets the one in the environment variable SUGGESTER_KEY.
"""

import json
import os
import sys
import urllib.request

TASK = """A first-year student's C program fails the case shown. Repair it with the smallest
change, of at most six lines in one file, and leave all else exactly as it is. Do not treat the
case specially. `tried` holds your earlier answers, which did not work. Answer in JSON:
{"files": [{"name": "...", "text": "the whole repaired file"}],
 "why": "one sentence that tells the student what is wrong, but gives no code"}"""


def ask(address: str, model: str, question: str) -> str:
    body = {
        "model": model,
        "temperature": 0,
        "response_format": {"type": "json_object"},
        "messages": [{"role": "system", "content": TASK}, {"role": "user", "content": question}],
    }
    request = urllib.request.Request(
        address.rstrip("/") + "/chat/completions",
        json.dumps(body).encode(),
        {"Content-Type": "application/json"},
    )
    if key := os.environ.get("SUGGESTER_KEY"):
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    # No proxy: the code goes to the address that the instructor gave, and to no other.
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        answer: str = json.load(reply)["choices"][0]["message"]["content"]
    # Some models put a fence or a remark around it.
    return answer[answer.find("{") : answer.rfind("}") + 1]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("needs the server's address and the model's name")
    try:
        sys.stdout.buffer.write(ask(sys.argv[1], sys.argv[2], sys.stdin.buffer.read().decode()).encode())
    except (OSError, ValueError, LookupError) as problem:
        sys.exit(f"no answer from {sys.argv[1]}: {problem}")
