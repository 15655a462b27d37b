"""Chat through Anthropic's client, with memory. Usage: python anthropic_loop.py MODEL USER"""

import sys

from anthropic import Anthropic

from rescind import Store

model, user = sys.argv[1:]
with Store.open() as store:
    client, space = Anthropic(), store.space(user)
    for line in sys.stdin:
        asked = {"role": "user", "content": line}
        memory = space.recall(line)
        system = f"What you remember:\n{memory.text}"
        reply = client.messages.create(model=model, max_tokens=999, system=system, messages=[asked])
        space.add_messages([asked, reply.model_dump() | {"recalled": memory.ids}])
        print(*(block.text for block in reply.content if block.type == "text"))
