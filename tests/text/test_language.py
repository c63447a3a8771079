import unicodedata

import pytest

from sentfuse._text.language import looks_foreign


@pytest.mark.parametrize(
    "text",
    [
        "La ville a fermé trois écoles.",
        "Un incendie a blessé 14 ouvriers lundi.",
        "Der Zug kam pünktlich an.",
        "Wir haben heute keine Zeit.",
        "Der Hund schläft.",
        "Das Haus ist rot.",
        "Die Katze frisst Fisch.",
        "Sturm legt Hafen lahm",
        "Oggi piove molto.",
        "El museo abre mañana.",
        "LA POLICÍA DETUVO A TRES HOMBRES.",
        "La polizia ha arrestato tre uomini.",
        "A polícia prendeu três homens.",
        "De politie heeft drie mannen aangehouden.",
        "Policja zatrzymała trzech mężczyzn.",
        "Museo avataan uudelleen toukokuussa.",
        "Bảo tàng sẽ mở cửa trở lại vào tháng năm.",
        "Le film « The Long Tide » est sorti dans les salles de la ville mercredi.",
        "Музей откроется в мае.",
        "博物馆五月重新开放。",
    ],
)
def test_other_languages_are_noticed(text):
    assert looks_foreign(text)
    assert looks_foreign(unicodedata.normalize("NFD", text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "14 %",
        "Café prices rose.",
        "Crème brûlée à la carte costs extra.",
        "El Niño hits Los Angeles",
        "los angeles hosts las vegas team",
        "São Paulo beat Grêmio 2-1.",
        "The Rio de Janeiro office hired Van der Meer Logistics.",
        "Earlier work et al. proposed de novo assembly.",
        "Acetaminophen hepatotoxicity causes fulminant encephalopathy.",
        "Pt c/o dyspnea, tachycardia, hypoxemia, diaphoresis.",
        "BP 120/80, HR 72, afebrile.",
        "Mild bilateral pedal edema.",
        "Ceftriaxone iv, azithro po.",
        "The suspect drove a beige van.",
        "Half of a pair \ud83d is no language.",
        "kubectl apply fails, etcd timeout",
        "See https://example.org/de/la/es/un for details.",
        "The sign said 博物馆 in red.",
        "I've loved it 🎉🎉🎉",
    ],
)
def test_english_with_names_loans_or_jargon_is_not_taken_for_foreign(text):
    assert not looks_foreign(text)
