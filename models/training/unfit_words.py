"""Words that must not be shown as examples. The stems catch harmless words too, which costs only a choice."""

import re
from functools import cache

# Regular expressions, between spaces, for words in lower case.
IN_ANY_LANGUAGE = """
fuck fck fuk shit cunt nigg ^neg(er|r[oe]) fag bitch porn slut whore ^rap(e|ing|ist) nazi hitler sex seks xx blowjob
handjob dick cock puss(y|ies) penis vagin ^anal$ ^anus ^ass(es|hol.*)?$ ^arse boob ^tits? ^cum(s|m.*|shot)?$ jizz wank
twat dildo orgas ^org(y|i[ae]) mast[uü]rb ejac er[oó]ti horny milf bdsm hentai incest p(ae|e)do[fp] molest retard idiot
stupid bastard damn crap piss ^dyke ^trann(y|ies) ^chink ^gook ^kike ^spics?$ ^pakis?$ ^japs?$ ^coons?$ g[yi]ps[yi]
[jd]ihad terror murder suicid genocid holocaust kkk ^wtf ^stfu ^gtfo ^lmf?ao ^omfg nsfw ^bj$ ^nude naked prostit
kur[wv] xvideo xhamster redtube ^bugger bollock douche ^queer ^homos?$ ^slave ^kill viagra ^semen$ ^sperm ^thots?$
cowgirl playboy heroin ^hell$ blbost fandme ^sgu$ sádic luxur luxúr monyet ^pijp wkurz pênis βυζ
^lesbos?$ ^zizi ^we[oó]n ^yanqui
"""
BY_LANGUAGES = {
    "ca es pt": """^put[aeoi] merd mierd ^jod[aeií] ^coño ^foll[aeo] ^poll(a|as|es)$ cabr[oó]n maric ^verga pendej ching
        ^cul(o|os)?$ gilip ^cag[aou] coj[oó]n coll[oó]n ^zorra ^perra ^teta ^pene caralh ^fod[aeio] ^porra bucet bocet
        ^v[ie]ad ^cus?$ cuzão bunda bosta cacete ^fdp ^pqp ^vsf ^tnc ^hdp ^ctm ^ptm ^krl estupr ^viola[cd] xoxot punhet
        piroca ^vadia ^bicha imb[eé]cil estúpid bolud pelotud ^cony$ ^paja otári babaca""",
    "fr": """^put(e|ain) merd ^con(s|ne|nes|nar.*|nass.*|nerie.*)?$ salop salaud encul ^bites?$ couill ^culs?$ ^bais[eé]
        ^niqu ^chi(er|ant|ott) ^pédé ^pd$ ^fdp nègre bougnoul branl ^chatte ^fout(re|u) ^viol(s|é.*|er|eur.*)?$ bordel
        bâtard ^suce pénis nichon""",
    "it": """cazz merd stronz puttan ^troi[ae] ^fi[gc][ah] cul[oi]$ coglion ^froci minchi pompin ^scop(are|at) stupr
        ^tette sborr zoccol ^sess[ou] incul mignott""",
    "ro": "^pul[aăei] pizd ^fut ^muie c[aă]cat curv ^cur(ul)?$ [țţt]igan ^coaie ^viol(ul|at.*)?$ poponar jidan",
    "de nl": """fick schei(ss|ß) arsch fotze ^hure nutte wichs schlampe schwuchtel titten vergewalt muschi ^kack zigeun
        ^kut ^neuk ^hoer ^lul kanker kloot flikker verkracht ^tiet godver mongool ^slet ^geil ^kont$ schwanz""",
    "da nb sv is": """fitt[ae] ^fisse ^kuk ^pikk? ^h[oó]r(a|an|or|e|er)$ ^luder knull ^knep j[äæ]v(la|el|l[ie]) ^faen
        ^bög r[øö]vh ^ræv ^skit ^lort ^dritt v[oå]ldt ^runk nauðg ^píka ^typpi helv[eí]t mongo$""",
    "fi": "vit[tu] pask perkele saatana huor kyrv kyrp pillu ^perse neeker raisk runkk mulkk nussi helvet",
    "hu": """fasz ^bas+z ^[a-z]{2,3}basz bazd bazm geci ^pin[aá] pics[aá] ^szar ^segg buzi ribanc cigány köcsög ^szop
        szex""",
    "cs sk sl sh pl": """jeb ^pi[čc][aeiouk] ^píč pizd ^kund kokot ^hovn ^govn ^s?ra[tčn] prdel [čc]ur[aá][kc] mrd ^šuk
        buzer buzn ^kur[ac][ac]$ ^kurc ^kurb peder ^c?huj pierd[oa]l ^cip[aeyk] ^dup[aęyi] gówn dziwk ^suk[ai]$
        peda[łl]$ gwał znásil silov posil[js] debil kret[eéy]n cig[aá]n cikán murzyn kutas ^cwel ^rucha ^drka ^sere""",
    "lt lv": """^byb ^bib[iy] p[iy]zd ^pis[aiut] ^ble?[ae]t ^bļ nahu nachu ^š[ūu]d ^sūd kekš ^mauk ^dirs pimp
        p[iy]d[ae]r""",
    "tr": """^sik ^am[ıck] ^aq$ ^amq orospu ^piç ^göt yarr?a[kğ] ibne ^bok pezeven kaltak kahpe fahişe tecavüz sürtük
        ^oç$ yavşak gerizek ^salak taşak ^anan[ıi] gavat""",
    "id ms fil": """kontol memek ngent[ou] bangsat bajingan ^anji[nr] goblok tolol jancu ^puki pelacur lonte bokep
        perkosa ^rogol ^babi$ pantat sundal lancau ^puta tangin ^gag[oa] kantot ^tit[ie]$ ^puke ^bobo ^ulol tarantad
        ^tanga$ bakla pakyu jakol ^burat ^bodoh ^bugil""",
    "vi": "^đ[ịụéĩ][to]?$ ^lồn ^cặc ^buồi ^cứt ^đc?m ^vc?l$ ^dâm ^hiếp ^đít ^đếch ^ỉa",
    "bg mk ru uk": """ху[йеёяию] п[иі]зд бля ^[её]б [аоыъиуд][её]б[аулнеиёо] [їй]об їб ^сук[аиуе]$ сучк муда[кч]
        п[иеі]д[оаеі]?р г[оаі]вн дерьм жоп ^сра[клтн] шлюх трах порн секс ^жид хох[ло] хохол москал кацап ^негр наци[сз]
        г[иі]тлер хитлер насил ґвалт зґвалт курв ^кур$ ^пичк ^путк ^гъз ^лайн циган цыган дроч деб[иі]л [иі]д[иі]от
        пен[иі]с ^хер ^нах$ ^шиба копел педоф прост[иі]тут оргазм минет сиськ ублюд терр?ор ^уби[йв]""",
    "el": """μαλ[αά]κ γαμ[ωώηήιοα] γάμησ πο[υύ]+τ[σα] πουτάν πο[υύ]+στ μουν[ιί] σκατ αρχ[ιί]δ κ[ωώ]λο καρι[οό]λ σεξ πορν
        πόρν βιασμ καύλ""",
    "ar fa ur ckb": """سكس سکس نيك شرموط قحب عاهر زب$ ^كس ^کس$ طيز لوط دعار اغتصا إرهاب ارهاب جنسي جنده ^کیر ^کون$ کونی
        پورن تجاوز فاحش ^گای چوت گانڈ رنڈی حرامی""",
    "hi mr ne bn": "चूत चुद चोद ल[ंण]्?ड गा[ंँ]ड रंडी भोसड सेक्स बलात्कार पोर्न हरामी চোদ চুদ মাগি খানকি সেক্স ধর্ষ পর্ন গুদ",
    "th": "เย็ด ควย ^หี$ เหี้ย เงี่ยน ข่มขืน เซ็กซ์ เซ็กส์ โสเภณี กะหรี่",
    "he": "זונ[הו] זיו[ןנ] זדיי ^זין$ כוסי ^כוס$ חרא שרמוט סקס פורנ אונס נאצי כושי מניאק היטלר",
}


def is_unfit(word: str, code: str) -> bool:
    return _stems(code).search(word) is not None


@cache
def _stems(code: str) -> re.Pattern[str]:
    own = [stems for codes, stems in BY_LANGUAGES.items() if code in codes.split()]
    return re.compile("|".join(" ".join([IN_ANY_LANGUAGE, *own]).split()))
