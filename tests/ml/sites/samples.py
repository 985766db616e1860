"""Small lists in the published formats, about invented sites."""

LIN = """domain,pc1
daily-record.org,0.91
magazine.org,0.8
disputed.org,0.75
tabloid.org,0.35
rumours.org,0.36
jokes.org,0.3
youtube.com,0.2
youtube.com/hoaxchannel,0.1
wordpress.com,0.2
hoaxes.org,0.05
"""
CRED1 = """domain,category,credibility_score,sources,iffy_factual
disputed.org,fake,0.05,1,
hoaxes.org,conspiracy,0.07,2,VL
jokes.org,satire,0.27,1,
magazine.org/humor,satire,0.27,1,
rumours.org,mixed,0.15,2,L
tabloid.org,unreliable,0.105,1,M
truther.wordpress.com,fake,0.04,1,
"""
IFFY = "https://www.hoaxes.org/*\nhttp://de.rumours.org/*\nhttps://forum.org/politics/*\n"
