"""A chat agent on the OpenAI SDK: prompts from stdin, answers streamed to stdout."""

import os
import sys

from openai import OpenAI, pydantic_function_tool
from openai.types.chat import ChatCompletionMessageParam
from pydantic import BaseModel

MODEL = os.environ.get("OPENAI_MODEL", "gpt-4o-mini")
MAX_STEPS = 10


class Add(BaseModel):
    """Adds two integers and returns the sum."""

    a: int
    b: int


TOOLS = [pydantic_function_tool(Add, name="add")]


def call_tool(name: str, arguments: str) -> str:
    if name == "add":
        args = Add.model_validate_json(arguments)
        return str(args.a + args.b)
    raise ValueError(f"unknown tool: {name}")


def run_turn(client: OpenAI, messages: list[ChatCompletionMessageParam]) -> None:
    for _ in range(MAX_STEPS):
        with client.chat.completions.stream(
            model=MODEL, messages=messages, tools=TOOLS
        ) as stream:
            for event in stream:
                if event.type == "content.delta":
                    print(event.delta, end="", flush=True)
            message = stream.get_final_completion().choices[0].message
        messages.append(message)
        if not message.tool_calls:
            return
        for call in message.tool_calls:
            result = call_tool(call.function.name, call.function.arguments)
            messages.append(
                {"role": "tool", "tool_call_id": call.id, "content": result}
            )
    raise RuntimeError(f"no answer after {MAX_STEPS} steps")


def main() -> None:
    # Python would otherwise use the locale's encoding.
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdout.reconfigure(encoding="utf-8")
    client = OpenAI()
    messages: list[ChatCompletionMessageParam] = []
    for line in sys.stdin:
        messages.append({"role": "user", "content": line.rstrip("\n")})
        try:
            run_turn(client, messages)
        except Exception as error:  # noqa: BLE001 - a failed turn must not end the chat
            print("error:", *str(error).split(), file=sys.stderr)
        print(flush=True)


if __name__ == "__main__":
    main()
