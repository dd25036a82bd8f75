"""Running text that is rich in the pairs that need kerning."""

from collections.abc import Container, Iterable

PROSE = (
    "Today, Ava Taylor-Young flew to Valparaíso (via Tokyo) to try every variety of “wavy” type. At 7.45, Yvonne’s "
    "ferry left Port Wray; fifty weary travellers, very far away, waved. PAY VAT AT LAYOVER, Walter wrote: “Yes, of "
    "course. Try Toronto, Faro or Vevey!” Everyone’s favourite typography is the kind they never review.",
    "Тамара Уварова, графиня из Гатчины, тогда уехала в Тулу. «Где же Фёдор?» — думала она. Утром, в 7.45, "
    "РАДУГА встала над рекой Урал, и Глеб Удальцов увидел, что даль чиста.",
    "Τώρα η Άννα Υφαντή ταξιδεύει από τον Ταΰγετο στη Γαύδο. «Αύριο, λοιπόν;» ρώτησε ο Τάσος. ΑΥΤΑ ΤΑ ΛΥΧΝΑΡΙΑ "
    "φέγγουν όλη τη νύχτα, κι ο Γιάννης γράφει.",
    "דוד ורחל נסעו לירושלים (דרך יפו) ביום רביעי, כדי לראות את העיר העתיקה. בערב חזרו ברכבת, עייפים אך מרוצים.",
    "سافر كريم إلى القاهرة يوم الأربعاء، وزار أسواقها القديمة. وفي المساء كتب رسالة طويلة إلى أسرته.",
)
COVERED = 0.9  # of a paragraph's letters
MOST_WORDS = 80


def paragraphs_for(characters: Container[str], examples: Iterable[str], rtl_examples: Iterable[str]) -> list[str]:
    """The prose that a font with these characters can set, and the example words of its list."""

    def can_set(text: str) -> bool:
        letters = list(filter(str.isalpha, text))
        return sum(letter in characters for letter in letters) >= COVERED * len(letters)

    words = (" ".join(list(dict.fromkeys(own))[:MOST_WORDS]) for own in (examples, rtl_examples))
    return [*filter(can_set, PROSE), *filter(None, words)]
