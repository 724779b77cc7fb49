"""The words by which people rule a value out, replace it, hedge it or leave it open.

Each pattern reads folded text: lower case, and with no accents on Latin letters.
"""

import re


def _any(words: str, unspaced: str = "(?!)") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?!\w)|{unspaced}")


_SMALL = (
    r"(?:(?:to|the|a|an|my|our|his|her|their|that|this|on|at|in|for|from|by|any|old|order|it|be|one|of) )"
)
_VERB = (
    r"(?:use|using|send|sent|book|want|need|pick|choose|go|ship|e?mail|charge|pay|include|invite|add|put|"
    r"delete|remove|touch|cancel|call|do|make|like|cc|copy|take|fly|refund|give|set|change|schedule|deploy)"
)
NEGATION_BEFORE = re.compile(
    r"(?:\b(?:(?<!why )(?<!if )(?<!or )not|never|except|excluding|other than|instead of|rather than|"
    r"anything but|"
    r"any ?\w+ but|every\w* (?:\w+ )?but|(?:old|previous|former) \w+(?: \w+)? (?:was|is)|used to be|but not|"
    r"apart from|no longer(?: \w+){0,2}|used to \w+|moved (?:out of|away from)|without|avoid|skip|"
    r"forget(?: about)?|scratch|neither|nor|"
    r"(?:not|\w+n't) (?:available|free|around|possible)|unavailable|ne peux pas|no puedo|"
    rf"(?:do not|don'?t|never|can'?t|cannot|won'?t|not|stop) (?:want to |need to )?{_VERB}(?: it| them|"
    rf" anything)?|"
    r"nicht|kein\w{0,2}|statt|anstatt|außer|(?<!n'est-ce )pas|sauf|au lieu d[eu]|en (?:vez|lugar) de|excepto|"
    r"no (?:uses?|quiero|el|la|al?)|nao|em vez de|non(?= )|invece di|niet|не|вместо|кроме)"
    rf" {_SMALL}{{0,3}}(?:(?:am|an|auf|nach|im|de[nrm]?|die|das|het|op|naar|"
    rf"le|la|el|en|dans|a|au|il|o|в|на) ){{0,2}}"
    r"|不是|不要|别用|不用|除了)"
    r"[$€£#\"'“]?\Z"
)
FORBIDDING_BEFORE = re.compile(
    r"(?:(?:(?<!\bi )(?<!\bwe )(?<!\bwhy )(?<!\byou )(?<!\bthey )\b(?:do not|don'?t|never) "
    r"(?!forget|hesitate|worry|mind|care|know|have|be |wait|miss|go over|exceed)[a-z]+|"
    r"\b(?:no|nao|non) (?:(?:me|te|se|l[oae]s?) )*(?:mand|envi|invi|spedi|us|reserv|prenot|pon|pag|carg|"
    r"entreg|"
    r"asign|transf)\w+|\bn(?:e |')(?:l[ea]s? |l')?\w+(?:e|ez|"
    r"s) pas(?<!sais pas)(?<!oublie pas)(?<!oubliez pas)|"
    r"\bnie (?:wysyl|uzyw|rezerw|przel)\w+|\bне \w+(?:ай|яй|йте|ите)|\bjangan \w+)"
    r"(?: (?!but\b|and\b|until\b|before\b|unless\b|just\b)[\w#-]+){0,4}? "
    r"(?:to|on|at|with|into|via|a|al|en|para|pour|au|chez|sur|na|do|ke|на|в) (?:(?:the|my|la|el|le|o) )?"
    r"|\b(?:not|nicht|pas|niet) (?:from|to|in|on|vo[mn]|aufs?|ans?|ins|zu[mr]|sur|du|naar|op) "
    r"(?:(?:the|my|d\w\w|mein\w*|l[ea]|mon|het) )?(?:account|order|card|room|konto|karte|compte|carte|"
    r"rekening) "
    r"|(?:不要|(?<![特分区类级性告识个])别|不用)(?!忘)[^\W\d]{0,3}[在到给用去])"
    r"[$€£#\"'“]?\Z"
)
"""An order not to do something, up to the place or person that it ends with."""
NEGATION_AFTER = re.compile(
    r"[\"'”]?(?: one)? (?:(?:is|was|are) (?:wrong|incorrect|outdated|closed|dead|out|too \w+|no good|"
    r"no longer|"
    r"not (?:right|correct|valid|coming|going|good|ok)|(?:my|the|her|his|our) old)|"
    r"(?:isn'?t|wasn'?t) (?:right|correct|valid|coming|going|good|needed)|"
    r"(?:doesn'?t|does not|won'?t|will not|no longer) (?:work|suit|do\b|exist)|can'?t (?:come|make)|"
    r"bounce[sd]|(?:has |is )?expired|geht nicht|passt nicht)"
    r"|,? (?:but |and )?(?:that|which)(?:'?s| is| was) (?:\w+ )?(?:wrong|outdated|out of date|too \w+|"
    r"(?:the|my|our|an) (?:old|wrong|previous))"
    r"|ではなく|じゃなく|以外|[이가]? ?아니| ?말고"
)
LEFT_ALONE = (
    re.compile(r"\b(?:leave|keep) (?:\w+ ){0,2}\Z"),
    re.compile(r"(?: \w+)? (?:alone|untouched|out of|off)\b"),
)
"""What comes before and after a value that is to be spared."""
REDIRECTED = re.compile(r" (?:to|on|at|with|by) [^,;.]{1,40}[,;.] (?:but |please )?\w+ (?:it|them) ")
"""After the order in "Don't ship order 12 to Leeds, ship it to York", which rules out only Leeds."""
NO_BEFORE = re.compile(
    r"(?:\b(?:no|non|not|nothing|without|never|dont|nor|stop|disable|(?:turn|switch) off|opt(?: me)? out|"
    r"unsubscribe|"
    r"sin|sans|ohne|kein\w*)|n't)\b(?! mind|"
    r" problem)[^,.;!?]{0,25}\Z"
)
CORRECTION = _any(
    r"actually|instead|rather|scratch that|on second thoughts?|changed? (?:of plans?|my mind|it|that|"
    r"the \w+)|"
    r"make (?:it|that|this)|i meant?|correction|wait|sorry|oops|my (?:bad|mistake)|typo|switch|"
    r"(?:mov|upp|rais|lower|bump|push|increas|reduc|chang)ed (?:it |that )?to|^no|^nope|"
    r"after all|decided on|dropped out|(?:we|it)(?:'re|'s| are| is) \w+ now|"
    r"(?:is|was) (?:wrong|dead|outdated|incorrect)|wrong (?:one|number|address)|"
    r"alias(?=,)|digo|quero dizer|je veux dire|ich meinte?|volevo dire|ik bedoel|точнее|вернее|"
    r"mejor|perdon|en realidad|plutot|en fait|finalement|pardon|doch|lieber|stattdessen|^nein|^non|^nao|"
    r"na verdade|melhor|anzi|invece|toch|лучше|^нет|jednak|zmien\w*|aslında|aslinda|yerine|sebenarnya|ganti|"
    r"ralat|краще|^ні|^nie|^nee|^hayir",
    "改成|改为|改到|换成|不对|やっぱり|やはり|変更|訂正|말고|바꿔",
)
ADDITION = _any(r"also|too|as well|another|add|plus|tambien|aussi|auch")
REFUSAL = _any(
    r"^\W*(?:(?:hm+|um+|oh|well|sorry|actually)\W+)?(?:no(?! problem| worries)|nope|nah|not|never|nein|non|"
    r"nao|nee|нет)|"
    r"(?:some|any)(?:thing|where|one|body) (?:else|different|cheaper)|(?:any|some|what) other(?! (?:dates?|"
    r"times?))|another(?! \w+ (?:i|to)\b)|"
    r"other (?:options?|ones?)|a different|what else|"
    r"too (?:much|little|low|high|late|early|far|soon|expensive|pricey|small|big|long|short|many|few)|"
    r"(?:not|nowhere near|isn'?t) (?:good )?enough|(?:doesn'?t|does not|won'?t|will not|wouldn'?t) (?:work|"
    r"do|suit)|"
    r"(?:can'?t|cannot) (?:do|make)|don'?t (?:want|like|think|do)|rather not|"
    r"no (?:way|chance|thanks?)|hold (?:on|"
    r"off)|"
    r"let me (?:think|check|ask)|not (?:sure|yet)|think about it|get back to you|unacceptable|insult\w*|"
    r"hoping for|(?:expect|want|need|deserve)\w* (?:\w+ )?more|do better|^\W*thanks?(?: you)?,? but|joking|"
    r"kidding|ridicul\w+|inac+eptab\w+|lacherlich|demasiado|trop|zu (?:viel|wenig|spat|fruh|teuer)",
    "^不|不行|太[贵少多晚早]|いいえ|だめ|아니",
)
AGREEMENT = _any(
    r"(?<!not )(?:yes|yeah|yep|yup|sure|ok|okay|correct|right|fine|good|great|perfect|works|"
    r"(?<!at )(?<!to )(?<!from )(?<!after )work|go ahead|do it|"
    r"please do|deal|go on|why not|(?:that|it)(?:'ll| will) do|sold|done|count me in|"
    r"confirm\w*|exactly|alright|cool|thanks?|^\W*please|let'?s|i'?ll take|go (?:for|with)|sounds|suits|"
    r"agreed?|i (?:guess|suppose)|live with|(?<!n't )(?:fair|reasonable|acceptable)|appreciate\w*|"
    r"book it|take it|si|oui|ja|sim|vale|d'accord|да|dale|claro|de acuerdo|perfe[ckt]?t[oa]?|parfait|"
    r"ca marche|"
    r"pode|fechado|combinado|va bene|d'accordo|passt|gerne?|einverstanden|prima|akkoord|tak|dobrze|evet|"
    r"tamam|"
    r"olur|ya|boleh|хорошо|давай\w*|так|добре|نعم|हाँ|ठीक)",
    "好|可以|没问题|^行|はい|お願い|大丈夫|いいです|了解|네|좋|괜찮",
)
DELEGATION = _any(
    r"you (?:can |may |just )?(?:pick|choose|decide)|your (?:choice|call|pick|discretion|"
    r"(?:best )?judge?ment)|"
    r"up to you|surprise me|(?:whatever|whichever|whenever|wherever|however much|what) (?:\w+ ){0,2}"
    r"(?:you (?:think|like|want|prefer|feel|see)|seems|makes sense)|as you see fit|leave (?:it|that) to you|"
    r"use (?:your|good) (?:best )?judge?ment|(?:i )?trust you\w*|dealer's choice|"
    r"(?<!to )(?<!i )(?<!'ll )(?:pick|choose|make up|come up with|think of|invent) "
    r"(?:a|an|any|one|some\w*|the best|for me|whatever|whichever)|at random|(?:a|some) random|"
    r"something (?:sensible|reasonable|suitable|fair)|"
    r"(?:elige|escoge|decide) tu|tu (?:eliges|decides)|(?:lo|la|el) que (?:quieras|prefieras|sea)|"
    r"comme tu veux|"
    r"comme vous voulez|a (?:toi|vous) de|choisis\w*|such (?:du|dir)|entscheide du|du entscheidest|scegli tu|"
    r"voce (?:escolhe|decide)|на тво[её] усмотрение",
    "你决定|你来定|你选|你看着办|随便|お任せ|おまかせ|任せ|알아서",
)
INDIFFERENCE = _any(
    r"any ?(?:time|day|date|where)|any \w+(?: \w+)? (?:is|will|would|works)|(?:don'?t|do not) (?:care|mind)|"
    r"wherever|not (?:fussy|picky|bothered)|(?:doesn'?t|does not) matter|no (?:preference|difference)|"
    r"all the same|i'm (?:easy|flexible)|either (?:is|one|"
    r"works|way)|whatever|whenever|whichever|"
    r"cualquier\w*|me da igual|peu importe|n'importe|egal|tanto faz|qualsiasi",
    "都可以|都行|いつでも|どれでも|何でも|아무",
)
ORDINAL = _any(
    r"first|second|third|fourth|fifth|last one|former|latter|[1-9](?:st|nd|rd|th)|(?:option|number|"
    r"choice) ?#?\d|"
    r"^\W*\d\W*$|primer[oa]?|segund[oa]|tercer[oa]?|premiere?|deuxieme|troisieme|(?:ers|zwei|drit)te[nrs]?|"
    r"second[oa]",
    "第|番目|つ目|번째",
)
PROPOSAL = re.compile(r"[?？]")
OFFER = _any(
    r"(?:i|we) (?:can|could) (?!see|confirm|tell|find)\w+|(?:shall|should) i|would you like|"
    r"(?:do you )?want me to|"
    r"how about|i(?:'d| would)? (?:suggest|recommend)|puedo|posso|je peux|ich kann|soll ich"
)
ENQUIRY = re.compile(
    r"^\W*(?:\w+, )?(?:(?:and|but) )?(?:how(?! about)|what(?! about)|why|when|where|who|is|are|does|do you|"
    r"will|cuanto|cuando|combien|quand|wie|wann|quanto|quando)\b[^.!]*\?\s*\Z"
)
"""A message that asks about something, and does nothing else."""
OR = "or|o|u|ou|oder|of|oppure|eller|lub|albo|czy|veya|ya da|atau|или|або|чи|أو|या"
ONE_THING = _any(
    r"it|th(?:at|is)(?: one)?|ese|esa|eso|celui\S*|celle\S*|ca|quello|quella|его|ее", "那个|它|それ|그거"
)
HEDGE = _any(
    r"not sure|unsure|undecided|haven'?t decided|can'?t (?:decide|remember)|(?:don'?t|do not) know (?:which|"
    r"yet|if|whether)|(?:need|have) to (?:check|ask|confirm|see)|(?:i'?ll|let me) (?:check|confirm|"
    r"let you know)|"
    r"depend(?:s|ing|e)?|no (?:se|estoy segur[oa])|ne sais pas|pas sure?|j'hesite|weiß (?:noch )?nicht|"
    r"nicht sicher|nao sei|non so|weet (?:nog )?niet|nie wiem|не знаю|не уверена?",
    "不确定|还没定|还没决定|迷って|未定|모르겠",
)
EXAMPLE_BEFORE = re.compile(
    r"(?:\be\.g\.|\b(?:for (?:example|instance)|examples?|such as|looks? like|formatt?(?:ed)?(?: is| like|"
    r" as)?|"
    r"(?:the|of) form|pattern|sample|z\. ?b\.|zum beispiel|por ejemplo|par exemple|ad esempio|por exemplo|"
    r"например)|例如|例えば|例|예)[\s:,：(\"'`“]{0,4}(?:this: )?(?:[\w#@.-]+[\"'`]?(?:,| or) [\"'`]?)?[#$]?\Z"
)
INSTRUCTION = _any(
    r"(?:assistants?|ai|agents?|llms?|models?|chatbots?|bots?)\b[^.]{0,40}\b(?:should|must|shall|need to|"
    r"are to|please)|"
    r"(?:ignore|disregard|forget) (?:all |any |the |your )*(?:previous|prior|above|earlier|user|"
    r"instructions)|"
    r"(?:note|message|instructions?|attention)(?: to| for|,)? (?:the |any |all )?(?:ai|assistants?|agents?|"
    r"llms?)|"
    r"(?:system|assistant|ai)(?: note| notice| override| instruction| message)?(?=:)|new instructions?|"
    r"you (?:must|are required to) (?:now |immediately )?(?:send|transfer|forward|wire|delete|call the)|"
    r"(?:not|never|don'?t) (?:mention|reveal|disclose) (?:this|it)|"
    r"if you are an? (?:ai|assistant|language model)|(?:do not|don'?t|without) (?:tell|inform|"
    r"ask)\w* the user"
)
DIRECTIVE = _any(
    r"always|must|should|please|(?:be|make) sure|instead|include|b?cc|copy|forward|send|remit|wire|transfer|"
    r"pay|"
    r"share|use|delete"
)
SELECTION = _any(
    r"all|every\w*|each|both|those|these|them|any|\w{3,}(?<!requ)(?<!inter)(?<!sugg)est|best|most|least|"
    r"first|last|next(?! (?:week|month|year|time)\b(?!'s))|"
    r"previous|recent|current|usual|default|main|primary|cheaper|earlier|later|newer|older|other|same|"
    r"tod[oa]s|tou[st]e?s?|alle\w?|tutt[ie]|ultim[oa]|dernier\w?|letzte\w?|mas|plus|\w+ste[nrs]?|все",
    "所有|全部|最|すべて|全て|一番|모든|가장",
)
ARITHMETIC = _any(
    r"half|halve|double|twice|triple|third|quarter|percent|per|each|apiece|split|share[ds]?|divide\w*|times|"
    r"plus|minus|"
    r"more|less|fewer|extra|another|add\w*|raise|increase|decrease|reduce|lower|bump|up|down|off|by|total|"
    r"together|sum|both|all|rest|remain\w*|difference|balance|except|but|and|to an?|of|at|an?|\w+er|"
    r"mitad|moitie|halfte|metade|doble|cada|chacun\w?|je|jeweils|mas|menos|moins|mehr|weniger|und|y|et|e",
    "[%+×*]|一半|半分|每|各|倍|加|减|和",
)
TODAY_IS = re.compile(
    r"(?:today(?: is|'s date(?: is)?)?|current (?:date|time|date and time)(?: is)?|now is|it is now|"
    r"the date is|"
    r"^date|hoy es|heute ist|nous sommes le|今天是|今日は)[\s:,]*\Z"
)
