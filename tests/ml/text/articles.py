"""Invented articles for the shipped model."""

REPORT = (
    "Council approves repairs to Millbrook bridge",
    "The city council voted on Tuesday to spend $4.2 million on repairs to the Millbrook bridge, "
    "which has been closed to trucks since an inspection in March found corrosion in two supports.\n\n"
    '"This is a route that thousands of people depend on every day," said Maria Okafor, who chairs '
    "the transport committee. She said work would begin in September and last about eight months.\n\n"
    "The measure passed 7 to 2. Councilman Peter Lindqvist, a Republican, said he wanted a second "
    "estimate before committing the money. A spokeswoman for the mayor, a Democrat, said he would "
    "sign it this week.\n\n"
    "Officials said one lane would stay open during the work, though buses will be diverted on "
    "weekends. The state is expected to cover about a third of the cost, according to a report "
    "presented at the meeting.",
)
RANT = (
    "BREAKING: The truth about the water that the elites are hiding from you!",
    "The mainstream media will never tell you this, but the globalist elites have been secretly "
    "poisoning our water for decades. Shocking new evidence proves that the so-called experts knew "
    "the truth all along and covered it up! Why are they so desperate to silence anyone who asks "
    "questions?\n\n"
    "It is clear that this is part of a sinister agenda to control the population and destroy our "
    "freedom. The corrupt government and Big Pharma are making billions while innocent people suffer."
    " In fact, the entire crisis is a hoax that was planned by the deep state.\n\n"
    "Of course the liberal media and the Democrats refuse to report any of it. They want you to "
    "believe their lies and propaganda. It is time for the American people to wake up and demand the "
    "truth before it is too late! We must hold these criminals accountable for what they have done to"
    " all of us.",
)
SATIRE = (
    "Area Man Proud Of Himself For Almost Going To Gym",
    "DAYTON, OH—Saying he had never felt better about himself in his entire life, local man Greg "
    "Hollis, 34, told reporters Monday that he had come extremely close to going to the gym. “I mean,"
    " I really thought about it, and I even looked at my shoes for a while,” said Hollis, adding that"
    " he had totally earned the entire pizza he was currently eating over the sink. “It’s just so "
    "great to finally be the kind of guy who almost does stuff. Honestly, I don’t know how I do it.” "
    "Sources confirmed that the visibly exhausted man had reportedly spent the next several hours "
    "lying on the couch in order to recover. At press time, Hollis had announced plans to take the "
    "rest of the year off so as not to overdo it.",
)
DEBUNK = (
    "Fact check: No evidence that city water was poisoned",
    'A post shared thousands of times on Facebook this week claims that "the globalist elites have '
    'been secretly poisoning our water for decades." The claim is false, health officials said on '
    "Wednesday.\n\n"
    "The county tests its supply every day and publishes the results, said Dana Whitfield, a "
    "spokeswoman for the water department. Records reviewed for this article show no readings above "
    "federal limits since 2009.\n\n"
    '"There is nothing unusual in these numbers," said Arun Mehta, a professor of environmental '
    "engineering at the state university, who was not involved in the testing. He said similar posts "
    "had circulated last year after a water main broke.\n\n"
    "The author of the post did not respond to a request for comment.",
)
