"""Greetings and thanks, which a chat is full of and which claim nothing.

A message counts as one only if all its words do, so a language that is missing here costs a needless check,
and never a claim.
"""

import re

_WORDS = frozenset(
    """
    a afternoon again all amen and anniversary are best birthday bless blessed bye care cheers christmas
    congrats congratulations day dear deleted diwali doing easter eid evening everybody everyone family fine
    folks for friday friends god good great guys haha happy have hello hey hi hope how i it keep later ll
    lol lot love lovely m many me merry message monday morning mubarak much my new nice night no noted
    of ok okay please problem returns safe saturday see sharing sleep so soon sounds stay sunday sure take
    thank thanks the then this thursday to today tomorrow too tuesday u very was wednesday week weekend
    welcome well wishes wonderful year yes you
    abrazo amigos año bendiciones bendiga buen buena buenas buenos cumpleaños día días dios eliminó este
    familia feliz gracias hasta hola los luego mañana mensaje muchas navidad noches nuevo se tardes todas
    todos y
    abençoe abraço amanhã aniversário ano apagada até boa bom deus dia e esta família foi gente mensagem muito
    noite novo obrigada obrigado olá os parabéns pessoal tarde
    à anniversaire année beaucoup bisous bon bonjour bonne bonsoir ce demain été journée joyeux le merci monde
    nuit salut soirée supprimé tous tout
    abend alle allen alles bis dank danke diese euch geburtstag gelöscht gute guten hallo liebe morgen
    nachricht nacht schönen tag vielen wurde zum zusammen
    auguri buon buona buonanotte buonasera buongiorno ciao compleanno giornata grazie mille tanti tutti
    assalamualaikum kasih malam pagi selamat semua siang terima
    आप आपका को जी दिन धन्यवाद नमस्कार नमस्ते प्रभात रात्रि शुभ सभी सुप्रभात हो
    الخير السلام الله جمعة جميعا شكرا صباح عليكم للجميع مباركة مساء وبركاته ورحمة وعليكم
    большое всем вечер день доброе доброго добрый привет спасибо утро
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[\w\u0900-\u0963]+")  # `\w` leaves out Devanagari's vowel signs
_FEWEST_BEFORE_A_NAME = 2


def is_greeting(text: str) -> bool:
    """It may end in one name, as "Happy birthday, Ana" does."""
    *words, last = _WORD.findall(text[:300]) or [""]
    ends_in_name = (
        len(words) >= _FEWEST_BEFORE_A_NAME and last.istitle() and not "".join(words[1:2]).istitle()
    )
    return len(text) < 300 and _WORDS.issuperset(map(str.lower, words if ends_in_name else [*words, last]))
