"""Chat through OpenAI's client, with memory. Usage: python openai_loop.py MODEL USER"""

import sys

from openai import OpenAI

from rescind import Store

model, user = sys.argv[1:]
with Store.open() as store:
    client, space = OpenAI(), store.space(user)
    for line in sys.stdin:
        asked = {"role": "user", "content": line}
        memory = space.recall(line)
        system = {"role": "system", "content": f"What you remember:\n{memory.text}"}
        answer = client.chat.completions.create(model=model, messages=[system, asked])
        reply = answer.choices[0].message
        space.add_messages([asked, reply.model_dump() | {"recalled": memory.ids}])
        print(reply.content)
