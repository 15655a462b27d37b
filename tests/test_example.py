def test_the_main_job(space):
    ana = space
    said = ana.add_messages(
        [{"role": "user", "content": "I love figs. We deploy on Heroku."}], conversation="c1"
    )
    diet = ana.remember("Ana is vegetarian", key="diet")
    ana.derive("Book the vegetarian menu", inputs=[diet.id], by="planner@1")
    ana.correct(diet.id, "Ana is vegan")
    text = ana.recall("What does Ana eat?", max_tokens=500).text
    assert "vegan" in text and "vegetarian" not in text
    assert "Heroku" in ana.recall("Where do we deploy?").text
    ana.forget(said.messages[0].id)
    assert "Heroku" not in ana.recall("Where do we deploy?").text
