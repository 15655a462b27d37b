"""A short history that uses every verb, and so writes every kind of node, property and edge."""

from datetime import timedelta, timezone

from chat import assistant, on, tool, user


def live(space, clock, folder):
    """Write the history into `space`, whose time is `clock`'s."""
    zone = timezone(timedelta(hours=2))
    diet = space.remember("Ana is vegetarian", key="diet", metadata={"form": 1}, pinned=True)
    chat = space.add_messages(
        [
            user("Hi! I'm allergic to nuts and live in Ghent. I love figs.", name="Ana", id="1"),
            assistant("Noted: Ana is vegetarian.", recalled=[diet.id]),
            tool("The Acme invoice is overdue.", said_at=on(5).astimezone(zone)),
            user("My card is 4111 1111 1111 1111. I play chess every week.", name="Ana"),
        ],
        conversation="first",
        metadata={"app": "web"},
    )
    clock.move(days=1)
    space.add_messages([user("I don't play chess any more.", name="Ana")], conversation="first")
    space.add_messages([user("We deploy on Heroku.", id="2")], conversation="work", scope="code")
    space.add_messages([user("We deploy on Render.", id="2")], conversation="work", scope="code")
    menu = space.derive("Book the garden menu", inputs=[diet.id], by="planner@1")
    space.set_summary("profile", [("Eats no meat", [diet.id])], by="writer@1")
    space.set_summary("profile", [("Wants a table outside", [menu.id])], by="writer@1")
    space.remember("Answer briefly", is_instruction=True, verify_after=on(9), expires_at=on(12))
    space.remember("Bo's desk is 4", subject="Bo", key="desk", value="4")
    space.remember("Bo's desk is 7", subject="Bo", key="desk", value="7", origin="observed")
    space.update(space.remember("Ana drives a Volvo").id, "Ana cycles")
    space.end(space.confirm(space.remember("Ana studies Greek").id).id)
    space.restore(space.hold(space.remember("Ana owns a kayak").id).id)
    space.correct(diet.id, "Ana is vegan")
    space.export(folder / "before.jsonl")
    space.forget(next(m.id for m in chat.memories if "Ghent" in m.text))
    space.forget(values=["Acme", "work"])
    space.suppress(values=["asthma"], category="procedure")
    space.remember("Ana has asthma", key="condition")
    space.add_messages([user("I have asthma.")], conversation="kept out")
    space.add_messages([user("My locker code is 4821.")], conversation="gym")
    asked = space.add_messages([user("Please forget my locker code.")], conversation="gym")
    assert asked.requests
    space.load(folder / "before.jsonl")
