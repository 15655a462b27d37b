// There is one store node. It comes before the migrations, because they lock it.
CREATE CONSTRAINT rescind_store IF NOT EXISTS FOR (n:Rescind) REQUIRE n.name IS UNIQUE
