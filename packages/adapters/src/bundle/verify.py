"""Checks the environment, and grades what was done in it.

A framework calls verify(mcp_url). To run it yourself: python3 verify.py http://127.0.0.1:18765/mcp
"""

import asyncio
import inspect
import json
import os
import sys

import httpx
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client

TIMEOUT_SECONDS = 30


def grade(state):
    """Your task's checks go here, in place of the smoke task's.

    state["collections"]  each collection's entities, by its name
    state["changes"]      what differs from the start: {collection, kind, key, before, after}
    state["calls"]        the latest calls: {tool, method, path, query, body, status, basis}

    With --replay-only there are only the calls. To require that one item was created, say:

        made = [change["after"] for change in state["changes"] if change["kind"] == "created"]
        yield check("created", [item["title"] for item in made] == ["Q3 report"], "The report was made")
    """
    yield check("unchanged", not state.get("changes"), "Nothing was created, updated or deleted")
    if EXPECTED["has_agent"]:
        yield check("called", any(call["status"] < 400 for call in state["calls"]), "The agent made a call")


async def verify(mcp_url):
    try:
        # The state comes first, since the calls of smoke() are logged too.
        results = list(grade(await read_state(mcp_url.rstrip("/").removesuffix("/mcp"))))
        return results + await asyncio.wait_for(smoke(mcp_url), 2 * TIMEOUT_SECONDS)
    except Exception as error:
        return [check("ran", False, f"The checks could not run: {error!r}")]


async def smoke(mcp_url):
    """The reads expect the start state. Take this out of verify() once your task changes it."""
    async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS, trust_env=False) as http:
        async with streamable_http_client(mcp_url, http_client=http) as (receive, send, _):
            async with ClientSession(receive, send) as session:
                await session.initialize()
                listed = {tool.name for tool in (await session.list_tools()).tools}
                missing = [name for name in EXPECTED["tools"] if name not in listed]
                results = [check("tools", not missing, f"Every tool is listed (missing: {missing})")]
                return results + [await read_back(session, read) for read in EXPECTED["reads"] if read["tool"] in listed]


async def read_back(session, read):
    result = await session.call_tool(read["tool"], read["arguments"])
    answer = {} if result.isError else json.loads(result.content[0].text)
    agrees = all(answer.get(key) == value for key, value in read["answer"].items())
    return check(f"read:{read['tool']}", agrees, "A recorded read gets the recorded answer")


async def read_state(base_url):
    try:
        from agentenv_protocol.client import get_data
    except ImportError:
        data = await get_data_directly(base_url)
    else:
        # Inside agentenv, only its own client knows the control token.
        data = get_data(base_url)
        data = await data if inspect.isawaitable(data) else data
        data = data if isinstance(data, dict) else data.model_dump()
    return next(part["data"] for part in data["parts"] if part["kind"] == "data")


async def get_data_directly(base_url):
    token = os.environ.get("AGENTENV_CONTROL_TOKEN") or os.environ.get("CHARADE_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}
    async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS, trust_env=False) as http:
        response = await http.post(f"{base_url}/agentenv", json=request, headers=headers)
    return response.raise_for_status().json()["result"]


def check(name, passed, description):
    return {"id": name, "result": bool(passed), "description": description}


EXPECTED = json.loads(r'''{}''')

if __name__ == "__main__":
    checks = asyncio.run(verify(sys.argv[1]))
    print(json.dumps(checks, indent=2))
    sys.exit(0 if all(each["result"] for each in checks) else 1)
