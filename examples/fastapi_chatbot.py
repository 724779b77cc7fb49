"""A chatbot backend with the gate inside. Needs `pip install fastapi openai`.

    OPENAI_API_KEY=... uvicorn --app-dir examples fastapi_chatbot:app
    curl localhost:8000/chat --json '{"user": "ann", "messages": [{"role": "user", "content": "Hello"}]}'

OPENAI_BASE_URL and OPENAI_MODEL choose another endpoint and model.
"""

import os
from contextlib import asynccontextmanager

from fastapi import FastAPI, HTTPException
from openai import AsyncOpenAI, OpenAIError
from pydantic import BaseModel

import agentgate

client = AsyncOpenAI()


async def model(messages, **fields):
    name = os.environ.get("OPENAI_MODEL", "gpt-4.1-mini")
    return await client.chat.completions.create(model=name, messages=messages, **fields)


gate = agentgate.Gate(model, db="chatbot.db", overlap=True)


@asynccontextmanager
async def lifespan(app):
    async with gate:
        yield


app = FastAPI(lifespan=lifespan)


class ChatRequest(BaseModel):
    user: str  # A real backend takes this from its session, not from the body.
    messages: list[dict]


@app.post("/chat")
async def chat(request: ChatRequest):
    try:
        answer = await gate.achat(request.messages, user=request.user)
    except agentgate.InputError as error:
        raise HTTPException(400, str(error)) from error
    except OpenAIError as error:
        raise HTTPException(502, "The model is unavailable.") from error
    question = answer.agentgate.question
    # A front end can show the options as buttons.
    return {"message": answer.message, "options": question.options if question else []}
