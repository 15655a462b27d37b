import pytest

from rescind.language.topics import topics


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I see Dr Ferreira at Linden Clinic on Monday.", ["Dr Ferreira", "Linden Clinic"]),
        ("Dr. Ferreira is away. Linden Clinic is shut.", ["Dr. Ferreira", "Linden Clinic"]),
        ("We moved from Heroku to Fly.io.", ["Heroku", "Fly.io"]),
        ("iPhone 15 cases are at Ana's", ["iPhone 15", "Ana"]),
        ("Ana’s sister met Tom, Mark and O'Brien.", ["Ana", "Tom", "Mark", "O'Brien"]),
        ("Tom hates boats. Rose moved to São Paulo.", ["Tom", "Rose", "São Paulo"]),
        ("Mark the date. Bill me later.", []),
        ("Thanks Ana! Call Tom in May. Visited New York.", ["Ana", "Tom", "New York"]),
        ("New York is where the Bank of America is", ["New York", "Bank of America"]),
        ("I went to Paris 3 times and gave Ana 15 euros.", ["Paris", "Ana"]),
        ("Ana Silva is not Ana Sousa, nor Ana.", ["Ana Silva", "Ana Sousa", "Ana"]),
        ("AT&T and NASA use C++ on AWS in the US", ["AT&T", "NASA", "C++", "AWS", "US"]),
        ("Thanks! I'm OK. Don't worry, NEVER share my PIN. Figs are nice.", []),
        ("Preparing for a talk in French next Thursday, 8 May", []),
        ("1. **Battery Life:** The Pixel 8 lasts.", ["Pixel 8"]),
        ("Vivo en Madrid con Ana.", ["Madrid", "Ana"]),
        ("Вчера я видел Ивана", ["Ивана"]),
        ("Write to Ana.Silva@example.com", []),
        ("", []),
    ],
)
def test_names_are_found_as_written(text, names):
    assert topics(text) == names


def test_an_endless_run_of_capitals_is_no_name():
    assert topics("Zorblax " * 5000) == []
