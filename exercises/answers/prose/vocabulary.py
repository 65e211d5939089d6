"""The English words that the reader knows, by what they do to an answer."""


def words(text: str) -> frozenset[str]:
    """The set of the words in the text."""
    return frozenset(text.split())


# These join the pieces of an answer.
EQUALS = words("is are equals was be it's its that's has have get got gets becomes")
THEREFORE = words("so therefore hence thus then gives giving yields implies meaning means i.e. ie")
BECAUSE = words("because since cause bc b/c cuz coz becuase becasue due")
# What follows these tells how the value was found, so its arithmetic is not still to be done.
METHODS = BECAUSE | words("as by using used use from via check checked checks verified")
ASIDES = METHODS | words("with where which when for after at")

APPROXIMATELY = words("about approx approx. approximately roughly around exactly just simply")
ANSWER = words("answer answers ans result final finally")
SUBJECTS = words(
    "angle assignment asset average avg basis center centers centre centres centroid centroids "
    "cluster coefficient coefficients coordinates correlation cosine covariance det determinant "
    "dim dimension dist distance dot eigenspace eigenvalue eigenvalues eigenvector eigenvectors "
    "entry error gram group groups identity index inner inverse length magnitude matrix mean "
    "neighbor neighbour norm number objective option choice output pair partition point polynomial "
    "characteristic product rank ratio compression return returns risk risks roots scalar shape "
    "size solution solutions standard deviation std storage sum total trace value values variance "
    "nullity vector vectors component principal unit column row"
)
# These may stand before a value, or say what it is: `the distance 5`, `z4 is the closest`.
INTRODUCTIONS = (
    APPROXIMATELY
    | ANSWER
    | SUBJECTS
    | words(
        "the a an my our i we it its in to equal equals all both still again always closest "
        "nearest smallest lowest most similar correct right one exact needed required stored true "
        "positive"
    )
)
UNITS = words(
    "unit mm cm km kg ft meter metre inch foot feet mile px pixel bit byte kb mb gb "
    "cubic dimensional dim m s g N"
)
# A remark with no comma or bracket before it starts with a unit, a plural or one of these.
OPENERS = (
    ASIDES
    | APPROXIMATELY
    | SUBJECTS - {"inverse", "norm", "length", "magnitude", "det", "determinant", "sum", "unit"}
    | words(
        "in of along on to up altogether overall each long away apart rounded exact only "
        "respectively real distinct done qed smaller compressed"
    )
)

NEGATIONS = words(
    "not no never none neither nor non cannot isn't isnt aren't arent don't dont doesn't doesnt "
    "can't cant won't wont wasn't"
)
# Wherever these stand, the student has not settled on an answer.
DOUBTS = words(
    "maybe mabye perhaps probably prob possibly likely unlikely might guess guessing guessed think "
    "believe suppose hope hopefully unsure idk dunno idea clue wait actually sorry oops nvm jk "
    "kidding scratch correction edit rather alternatively depending depends somewhere something "
    "scrap nah"
)
# These make an answer conditional, or offer another, unless they are in a reason.
CONDITIONS = words(
    "if unless otherwise else either except may assuming provided almost nearly mostly "
    "partly partially kinda sort usually often ish"
)
NUMBERS = words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
# In a remark, these could change the value. Each stands for its plural too.
CHANGES = words(
    "hundred thousand million billion trillion dozen grand lakh crore mil k half halves third "
    "quarter fourth fifth sixth seventh eighth ninth tenth hundredth thousandth millionth percent "
    "percentage cent degree radian pi times twice thrice double triple multiple multiplicity plus "
    "minus negative opposite reciprocal inverse invert negate transpose conjugate complement "
    "factorial root sqrt cube power exponent log over divide multiply add subtract scale "
    "normalize normalise swap flip switch reverse backward upside sign repeating recurring "
    "imaginary mod modulo more less fewer greater least most above below under between within "
    "beyond max maximum min minimum bound off but also too another other others instead before "
    "without need needs should would forgot ignore wrong incorrect false mistake typo undefined "
    "dne onward square then vs versus could binary base tens neg denominator "
    "numerator best worst bottom"
)
# Any other word in -ed may name something that is still to be done to the value.
DESCRIPTIONS = words(
    "used rounded checked verified centered centred demeaned meaned simplified reduced expanded "
    "factored factorised factorized calculated computed worked solved expected required needed "
    "stored compressed explained correlated uncorrelated weighted converged defined asked listed "
    "assigned unchanged measured aligned related projected reconstructed deflated sorted estimated "
    "approximated truncated obtained derived applied spanned captured retained tied indeed speed"
)
