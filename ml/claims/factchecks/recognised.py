"""The fact-checkers whose rulings may decide a verdict, known by their address: anyone can claim a name.

They are long-standing members of the International Fact-Checking Network or of its European counterpart,
and the fact-checking desks of large newsrooms.
"""

import re
from collections.abc import Collection

from ml.inputs.urls import host_of, url_key, valid_url


def _by_host(table: str) -> dict[str, str]:
    rows = (row.split(maxsplit=1) for row in re.split(r"[;\n]", table) if row.strip())
    return {host: name.strip() for host, name in rows}


# All that these sites publish is fact-checking.
_DEDICATED = _by_host("""
    snopes.com Snopes; politifact.com PolitiFact; factcheck.org FactCheck.org; fullfact.org Full Fact
    leadstories.com Lead Stories; checkyourfact.com Check Your Fact; truthorfiction.com Truth or Fiction
    feedback.org Science Feedback; sciencefeedback.co Science Feedback; climatefeedback.org Climate Feedback
    healthfeedback.org Health Feedback; factcheckni.org FactCheckNI; logicallyfacts.com Logically Facts
    factcheck.afp.com AFP Fact Check; factuel.afp.com AFP Factuel; factual.afp.com AFP Factual
    checamos.afp.com AFP Checamos; faktencheck.afp.com AFP Faktencheck; dpa-factchecking.com dpa
    verifythis.com VERIFY; factchequeado.com Factchequeado; africacheck.org Africa Check
    pesacheck.org PesaCheck; dubawa.org Dubawa; ghanafact.com GhanaFact; factcheckhub.com FactCheckHub
    zimfact.org ZimFact; congocheck.net Congo Check; altnews.in Alt News; boomlive.in BOOM; boombd.com BOOM
    factly.in Factly; factchecker.in FactChecker.in; newschecker.in Newschecker
    vishvasnews.com Vishvas News; factcrescendo.com Fact Crescendo; youturn.in YouTurn; dfrac.org DFRAC
    rumorscanner.com Rumor Scanner; fact-watch.org FactWatch; nepalfactcheck.org Nepal Fact Check
    sochfactcheck.com Soch Fact Check; turnbackhoax.id Mafindo; cekfakta.com CekFakta
    cekfakta.tempo.co Tempo; tfc-taiwan.org.tw Taiwan FactCheck Center; mygopen.com MyGoPen
    factcheckcenter.jp Japan Fact-check Center; factchecklab.org Factcheck Lab; annielab.org Annie Lab
    maldita.es Maldita.es; verifica.efe.com EFE Verifica; verificat.cat Verificat; chequeado.com Chequeado
    colombiacheck.com Colombiacheck; boliviaverifica.bo Bolivia Verifica; ecuadorchequea.com Ecuador Chequea
    fastcheck.cl Fast Check CL; verificado.com.mx Verificado; cotejo.info Cotejo; aosfatos.org Aos Fatos
    lupa.uol.com.br Lupa; lupa.news Lupa; agencialupa.org Lupa; projetocomprova.com.br Comprova
    poligrafo.sapo.pt Polígrafo; pagellapolitica.it Pagella Politica; facta.news Facta
    mimikama.org Mimikama; mimikama.at Mimikama; nieuwscheckers.nl Nieuwscheckers
    factcheck.vlaanderen Factcheck.Vlaanderen; faktisk.no Faktisk; tjekdet.dk TjekDet
    kallkritikbyran.se Källkritikbyrån; faktabaari.fi Faktabaari; demagog.org.pl Demagog; demagog.cz Demagog
    demagog.sk Demagog; konkret24.tvn24.pl Konkret24; fakenews.pl FakeNews.pl; lakmusz.hu Lakmusz
    factual.ro Factual; factcheck.bg Factcheck.bg; faktograf.hr Faktograf; raskrinkavanje.ba Raskrinkavanje
    raskrinkavanje.me Raskrinkavanje; istinomjer.ba Istinomjer; istinomer.rs Istinomer
    fakenews.rs FakeNews Tragač; vistinomer.mk Vistinomer; faktoje.al Faktoje
    ellinikahoaxes.gr Ellinika Hoaxes; factchecker.gr Greece Fact Check; teyit.org Teyit
    dogrulukpayi.com Doğruluk Payı; malumatfurus.org Malumatfuruş; stopfake.org StopFake
    mythdetector.ge Myth Detector; mythdetector.com Myth Detector; factcheck.ge FactCheck Georgia
    factcheck.kz Factcheck.kz; provereno.media Provereno; fatabyyano.net Fatabyyano; verify-sy.com Verify-Sy
    factnameh.com Factnameh
""")
# These publish much else besides.
_NEWSROOMS = _by_host("""
    afp.com AFP; reuters.com Reuters; apnews.com The Associated Press; usatoday.com USA Today
    washingtonpost.com The Washington Post; nytimes.com The New York Times; bbc.com BBC; bbc.co.uk BBC
    channel4.com Channel 4; poynter.org Poynter; thedispatch.com The Dispatch
    wisconsinwatch.org Wisconsin Watch; aap.com.au AAP; abc.net.au ABC; rmit.edu.au RMIT
    thejournal.ie The Journal; theferret.scot The Ferret; pa.media PA Media
    thecanadianpressnews.ca The Canadian Press; radio-canada.ca Radio-Canada; dw.com DW
    correctiv.org Correctiv; br.de BR; tagesschau.de Tagesschau; apa.at APA; lemonde.fr Le Monde
    liberation.fr Libération; france24.com France 24; francetvinfo.fr Franceinfo; franceinfo.fr Franceinfo
    20minutes.fr 20 Minutes; knack.be Knack; vrt.be VRT; open.online Open; newtral.es Newtral; rtve.es RTVE
    observador.pt Observador; estadao.com.br Estadão; noticias.uol.com.br UOL; g1.globo.com G1
    univision.com Univision; animalpolitico.com Animal Político; lasillavacia.com La Silla Vacía
    indiatoday.in India Today; thequint.com The Quint; newsmeter.in NewsMeter; newsmobile.in NewsMobile
    thip.media The Healthy Indian Project; ptinews.com PTI; rappler.com Rappler; verafiles.org VERA Files
    tempo.co Tempo; tirto.id Tirto; liputan6.com Liputan6; kompas.com Kompas; voxukraine.org VoxCheck
    rebaltica.lv Re:Baltica; 15min.lt 15min; delfi.lt Delfi; ostro.si Oštro
""")
_CHECKING_SECTION = re.compile(
    r"fact[-_]?(?:check|focus)|not-real-news|reality[-_]check|fakten(?:check|finder|fuchs)"
    r"|checknews|decodeurs|vrai-ou-fa|fake-off|verifica|confere|fato-ou-fake|webqoof|cek-?fakta",
    re.IGNORECASE,
)


def _listed(url: str, hosts: Collection[str]) -> str | None:
    labels = host_of(url).split(".")
    return next((host for at in range(len(labels)) if (host := ".".join(labels[at:])) in hosts), None)


def fact_checker_at(url: str | None, added: Collection[str] = ()) -> str | None:
    """The name of the recognised fact-checker at this address. An `added` host is its own name."""
    if not (url := valid_url(url)):
        return None
    host = _listed(url, _DEDICATED) or _listed(url, _NEWSROOMS)
    return _DEDICATED.get(host) or _NEWSROOMS[host] if host else _listed(url, added)


def is_fact_check(url: str | None) -> bool:
    """The link leads to a recognised fact-checker's site, or to a newsroom's fact-checking section."""
    if not (url := valid_url(url)):
        return False
    in_section = _listed(url, _NEWSROOMS) and _CHECKING_SECTION.search(url_key(url))
    return bool(_listed(url, _DEDICATED) or in_section)
