"""The English name of each language that can be detected, by its ISO 639 code."""

_NAMES = """
    af:Afrikaans am:Amharic an:Aragonese ar:Arabic arz:Egyptian_Arabic as:Assamese ast:Asturian av:Avar
    az:Azerbaijani azb:South_Azerbaijani ba:Bashkir bar:Bavarian bcl:Bikol be:Belarusian bg:Bulgarian
    bho:Bhojpuri bn:Bengali bo:Tibetan bpy:Bishnupriya br:Breton bs:Bosnian bxr:Buryat ca:Catalan
    cbk:Chavacano ce:Chechen ceb:Cebuano ckb:Central_Kurdish co:Corsican cs:Czech cv:Chuvash cy:Welsh
    da:Danish de:German diq:Zazaki dsb:Lower_Sorbian dty:Doteli dv:Dhivehi egl:Emilian el:Greek
    en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish fr:French
    frr:North_Frisian fy:West_Frisian ga:Irish gd:Scottish_Gaelic gl:Galician gn:Guarani gom:Konkani
    gsw:Swiss_German gu:Gujarati gv:Manx he:Hebrew hi:Hindi hif:Fiji_Hindi hr:Croatian hsb:Upper_Sorbian
    ht:Haitian_Creole hu:Hungarian hy:Armenian ia:Interlingua id:Indonesian ie:Interlingue ilo:Ilocano
    io:Ido is:Icelandic it:Italian ja:Japanese jbo:Lojban jv:Javanese ka:Georgian kk:Kazakh km:Khmer
    kn:Kannada ko:Korean krc:Karachay-Balkar ku:Kurdish kv:Komi kw:Cornish ky:Kyrgyz la:Latin
    lb:Luxembourgish lez:Lezgian li:Limburgish lmo:Lombard lo:Lao lrc:Northern_Luri lt:Lithuanian
    lv:Latvian mai:Maithili mg:Malagasy mhr:Meadow_Mari min:Minangkabau mk:Macedonian ml:Malayalam
    mn:Mongolian mr:Marathi mrj:Hill_Mari ms:Malay mt:Maltese mwl:Mirandese my:Burmese myv:Erzya
    mzn:Mazanderani nah:Nahuatl nap:Neapolitan nds:Low_German ne:Nepali new:Newar nl:Dutch
    nn:Norwegian_Nynorsk no:Norwegian oc:Occitan or:Odia os:Ossetian pa:Punjabi pam:Kapampangan
    pfl:Palatine_German pl:Polish pms:Piedmontese pnb:Western_Punjabi ps:Pashto pt:Portuguese qu:Quechua
    rm:Romansh ro:Romanian ru:Russian rue:Rusyn sa:Sanskrit sah:Yakut sc:Sardinian scn:Sicilian
    sco:Scots sd:Sindhi sh:Serbo-Croatian si:Sinhala sk:Slovak sl:Slovenian so:Somali sq:Albanian
    sr:Serbian su:Sundanese sv:Swedish sw:Swahili ta:Tamil te:Telugu tg:Tajik th:Thai tk:Turkmen
    tl:Tagalog tr:Turkish tt:Tatar tyv:Tuvan ug:Uyghur uk:Ukrainian ur:Urdu uz:Uzbek vec:Venetian
    vep:Veps vi:Vietnamese vls:West_Flemish vo:Volapük wa:Walloon war:Waray wuu:Wu_Chinese xal:Kalmyk
    xmf:Mingrelian yi:Yiddish yo:Yoruba yue:Cantonese zh:Chinese
"""
LANGUAGE_NAMES = dict(entry.replace("_", " ").split(":") for entry in _NAMES.split())
