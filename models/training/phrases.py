"""Text that a word list cannot supply: compounds, elisions, addresses and numbers. Spaces separate the entries."""

# A word that can stand on either side of nearly any other: "and", or in Hebrew "or".
CONJUNCTIONS = {
    "bg": "и", "ca": "i", "cs": "a", "da": "og", "de": "und", "el": "και", "en": "and", "es": "y", "fi": "ja",
    "fil": "at", "fr": "et", "he": "או", "hu": "és", "id": "dan", "is": "og", "it": "e", "lt": "ir", "lv": "un",
    "mk": "и", "ms": "dan", "nb": "og", "nl": "en", "pl": "i", "pt": "e", "ro": "și", "ru": "и", "sh": "i", "sk": "a",
    "sl": "in", "sv": "och", "tr": "ve", "uk": "і", "vi": "và", "hy": "և", "ka": "და",
}  # fmt: skip
# The word lists fold case, so their best word for a letter is often a name without its capital.
WORDS_BESIDE_MARKS = {
    "en": """people always before change during enough family garden happen island journey kitchen little market number
        office question really should things under value water xylophone yellow zero camera superb public second myself
        taxi raj speak school system photo group almost menu improv follow matrix quartz Iraq""",
}
WITH_APOSTROPHES = {
    "en": """it’s don’t you’re I’ve I’m I’d we’ll o’clock ma’am ne’er who’s Anna’s club’s music’s world’s chief’s king’s
        month’s taxi’s week’s school’s team’s group’s Iraq’s year’s James’s Kyiv’s law’s fox’s today’s Liz’s O’Brien
        O’Connor O’Donnell O’Hara O’Keeffe O’Leary O’Malley O’Neill O’Reilly O’Sullivan O’Toole""",
    "fr": """l’amour d’être l’eau l’homme l’idée l’ordre d’une n’y jusqu’à l’été l’âme l’île l’œuvre l’ère d’ôter c’est
        j’ai s’il m’a t’aime l’Afrique l’Europe l’Italie l’Ouest l’Union l’État l’Île l’Histoire d’Yves""",
    "it": """l’anno l’estate l’idea l’ora l’uomo l’ho c’è d’accordo un’altra cos’è quest’anno l’élite l’Italia l’Europa
        l’America l’Olanda l’Unione""",
    "ca": """l’any l’escola l’home l’illa l’obra d’un l’àrea l’època l’ésser l’índex l’òpera l’últim s’ha m’agrada n’hi
        l’Àfrica l’Europa l’Índia l’Anna l’Ebre l’Institut l’Orient l’Havana d’Urgell""",
    "tr": """Ankara’da İzmir’in İstanbul’a Türkiye’ye Irak’ta Paris’te Ali’nin Ahmet’e Berlin’i Bodrum’un Ürgüp’ün
        Kadıköy’de Bolu’da Muş’ta Elazığ’da Ağrı’da Karadeniz’de Oslo’da Madrid’de İsveç’te""",
    "nl": "auto’s foto’s zo’n baby’s menu’s taxi’s oma’s",
}
COMPOUNDS = {
    "en": """and/or well-known long-term follow-up so-called e-mail x-ray part-time self-esteem high-quality built-in
        mother-in-law runner-up old-fashioned first-hand back-and-forth top-level extra-large sub-zero public-sector
        big-name anti-war two-year non-jury far-reaching tax-free day-to-day hard-won off-duty warm-blooded pop-out
        all-purpose low-grade high-voltage menu-driven jazz-rock post-Xmas T-shirt U-turn V-neck A-list B-side D-Day
        his/her yes/no input/output on/off either/or true/false read/write black/white km/h w/o c/o n/a buy/sell
        start/stop up/down left/right height/width audio/video parent/guardian question/answer copy/paste
        north–south east–west cost–benefit author–date win–loss doctor–patient input–output Monday–Friday May–June
        July–August October–December A–Z""",
    "de": "und/oder E-Mail U-Bahn S-Bahn Baden-Württemberg Nordrhein-Westfalen Sachsen-Anhalt Rheinland-Pfalz",
    "fr": """et/ou peut-être c’est-à-dire rendez-vous au-dessus lui-même celui-ci là-bas grand-père après-midi dix-huit
        vingt-quatre avant-garde week-end États-Unis Jean-Yves Moyen-Orient demi-finale moi-même arc-en-ciel""",
    "es": "y/o teórico-práctico físico-químico",
    "it": "e/o italo-americano",
    "ca": "i/o nord-est sud-oest vint-i-dos fer-ho anar-hi",
    "pt": "e/ou segunda-feira guarda-chuva bem-vindo trata-se fazê-lo pós-graduação pré-escolar",
    "nl": "en/of Noord-Holland Zuid-Afrika West-Vlaanderen",
    "pl": "i/lub biało-czerwony Bielsko-Biała",
    "ro": "și/sau într-un dintr-o s-a n-am să-l nu-i mi-e Cluj-Napoca",
    "id": "dan/atau anak-anak orang-orang masing-masing tiba-tiba benar-benar lain-lain hati-hati",
    "ms": "dan/atau kanak-kanak undang-undang masing-masing tiba-tiba lain-lain",
    "fil": "araw-araw pag-ibig mag-aral nag-iisa",
    "ru": "и/или из-за кто-то по-русски всё-таки как-нибудь во-первых чуть-чуть кое-где Санкт-Петербург Нью-Йорк км/ч",
    "uk": "і/або будь-який по-перше з-за все-таки Івано-Франківськ Нью-Йорк км/год",
    "bg": "и/или по-добре най-много по-късно най-голям",
}
# Met as written in any language.
INTERNATIONAL = """R&D AT&T Q&A B&B M&A P&L S&P H&M R&B P&G J&J C&A V&A https://example.com www.example.org
    example.net e.g. i.e. a.m. p.m. Ph.D. U.S.A. U.K. D.C. N.Y. B.A. M.A. P.O. J.R.R. F.B.I. E.T. H.G. T.V. index.html
    Node.js report.pdf notes.txt archive.zip data.xml logo.svg report.docx font.woff config.yaml Font.ufo main.rs
    setup.log notes.bak video.flv info@example.com sales@example.com mail@example.com admin@example.com
    contact@example.com office@example.com help@example.com user@example.com file_name user_id first_name max_width
    is_valid start_time end_date page_size error_code data_type post_author C:\\Windows\\System32 C:\\Users\\Public
    TCP/IP I/O AC/DC A/B Wi-Fi Coca-Cola Linux® Adobe® Intel® Windows® Bluetooth® Java® Python® Velcro® Android™
    Chrome™ Gmail™ m² 25°C"""
# N stands for any figure. Zero comes first where a pattern would make a number that nobody writes.
NUMBERS = """19NN 10:00 1:100 9:00–17:00 08:00–09:00 2020-01-01 01/01/2020 $0.99 £0.99 €0.99 −0.5 1+0=1 2×0.5 ’00s
    N.5 2.N 1N:30 1:N00 199N–2005 1–N0 202N-06-15 555-N100 1N/20 1/N0 (N) [N] 2N% $N0 £N0 €N0 2N€ 2N° #N §N −N
    1N+x x+N 1N=x x=N 1N×20 10×N0 199N; 199N? 199N! ’N0s ‘199N’ “N”"""
