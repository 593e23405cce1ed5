"""The words that matter in an answer, in English and Chinese. All other words are ignored."""

import re
from collections.abc import Callable

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
)
_ORDINALS = (
    *("zeroth", "first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_CHINESE_DIGITS = dict(zip("一二三四五六七八九十两", (*range(1, 11), 2), strict=True))
_PLACES = r"(update|step|pass|row)"
_PLURALS = {"update": "updates", "step": "steps", "pass": "passes"}

_Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

_CHINESE: tuple[_Rewrite, ...] = (
    (r"第.{1,2}题|(?:题目?|问题|作业) ?[\da-f]+", " "),
    (
        r"(?<=第)一|[二三四五六七八九十两](?=[次轮遍个行步])",
        lambda found: str(_CHINESE_DIGITS[found[0]]),
    ),
    (r"(?:[负負]|^减) ?(?=\d)", "-"),
    (r"阈值|门限", " threshold "),
    (r"(?<![非不])零", "0"),
    (r"第 ?(\d+(?: ?[,和] ?\d+)+) ?(?:行|个?样本点?|个?点)", r" rows \1 "),
    (r"第 ?(\d+) ?(?:行|个?样本点?|个?点)", r" row \1 "),
    (r"第 ?(\d+) ?次(?:更新)?(?!迭代)", r" update \1 "),
    (r"第 ?(\d+) ?(?:次迭代|步)", r" step \1 "),
    (r"第 ?(\d+) ?[轮遍]", r" pass \1 "),
    (r"迭代了? ?(\d+) ?次|(\d+) ?(?:次迭代|步)", r" \1\2 steps "),
    (r"(?:更新了? ?)?(\d+) ?次(?:更新)?", r" \1 updates "),
    (r"(\d+) ?[轮遍]", r" \1 passes "),
    (r"(\d+) ?(?:行|个样本点?|个点)", r" \1 rows "),
    (r"更新的?(?:总?次数)", " updates "),
    (r"迭代的?次数", " steps "),
    (r"轮数", " passes "),
    (r"(?:从未|从不|始终[未没]有?|一直没有?)[^,.;\d]{0,4}?(?:更新|误分类?|错)", " unused "),
    (r"(?:无需|不需要?|不用|不再|没有|无|未|不)[^,.;\d]{0,6}?(?:更新|误分类?|错|变)", " ok "),
    (r"正确", " ok "),
    (r"其[余他它]", " others "),
    (r"包[括含]|含|算上", " including "),
    (r"不是|不对|不确定|不知道|不会|[不没未]收敛|不可分|或|还是|可能|也许|大概|好像", " maybe "),
    (
        r"(?<!也)[算写搞弄]错|作废|忽略|改[成为]|更正|等等|应该?[是为]|循环不|死循环|猜|来不及|没算",
        " maybe ",
    ),
    (r"权[值重](?:向量)?", " w "),
    (r"偏置项?|截距", " b "),
    (r"学习率|步长", " η "),
    (r"得分|分数", " score "),
    (r"样本点?|误分类点|行号?|点|顺序", " row "),
    (r"更新", " update "),
    (r"初始|初值|开始|从(?= ?[w(\[])", " start "),
    (r"最终|最后|收敛|停止|结束", " end "),
    (r"答案?|结果", " answer "),
    (r"[为是]|等于", " is "),
    (r"和|以及", " and "),
)
_ENGLISH: tuple[_Rewrite, ...] = (
    (r"^ *(?:[-*•>#]+ +(?=[^\d ])|\(?[a-f][).] )|['\"](?= ?:)", " "),  # bullets and keys
    (
        r"\b(?:problem|question|exercise|homework|hw|sheet|part|q) ?#?"
        r"(?:\d+(?:\.\d+)?[a-f]?|[a-f])\b(?! ?=)",
        " ",
    ),
    (r"\b(?:[fgh]\(x\)|y|ŷ) ?= ?(?=sign|sgn)|\b[fgh]\(x\) ?=?|\b(?:sign|sgn)\b", " "),
    (r"\b(?:weights?|weight vectors?)(?![a-z])", "w"),
    (r"\b(?:bias|intercept|offset)(?: w\b)?(?![a-z])", "b"),
    (r"\balphas?(?![a-z])", "α"),
    (r"\btheta(?![a-z])", "θ"),
    (r"\b(?:eta|learning rate|lr|step size)\b", "η"),
    (r"\bdelta ?|δ ?", "δ"),
    (r"\b([wbα])_?(?:final|end)\b", r"end \1"),
    (r"\b([wbα])_?(?:init|initial|start)\b", r"start \1"),
    (r"\b([wbα])_?(?:old)\b", r"before \1"),
    (r"\b([wbα])_?(?:new|t|k)\b", r"\1"),
    (r"(?<![a-z])([wbxyαθa])(?:[_^]?[(\[](\d+)[)\]]|[_^](\d+|[ij]))", r"\1\2\3"),
    (r"(?<![a-z])([wbαθ])(?=[(\[][^()\[\]]*+[)\]])", r"\1 "),
    (r"\b([wb])(\d*) ?([-+])= ?", r"\1\2 = \1\2 \3 "),
    (r"\b(?:scores|activations?|net|margins?)\b|\bw ?\*? ?x(?:i|\b)(?: ?\+ ?b\b)?", "score"),
    (r"\bs(?= ?[=:]| -?\d)", "score"),
    (r"\byi? ?(?:\*|times)? ?(?:\( ?score ?\)|scores?\b|s\b)", "yscore"),
    (r"\b(?:label|target)s?\b", "y"),
    (r"\b(?:prediction|predicted|pred|output|y_?hat|y_pred)\b", "ŷ"),
    (r"\b(?:point|sample|example)(s?)\b", r"row\1"),
    (r"\b(?:[rp](?=\d)|(?:i|idx|index)(?= ?=))", "row "),
    (r"\bu(?=\d)|\bupd\b", "update "),
    (r"\b(?:epoch|round|sweep|scan)(s?)(?![a-z])", lambda found: "passes" if found[1] else "pass"),
    (r"\b(?:iteration|iter|visit)(s?)(?![a-z])|\b[tk](?= ?=)", r"step\1"),
    (r"\bn_|\bnum_", ""),
    (r"\b(\d+)(?:st|nd|rd|th) (?:\w+ )??" + _PLACES, r"\2 \1 "),
    (
        rf"\b({'|'.join(_ORDINALS)}) {_PLACES}\b",
        lambda found: f"{found[2]} {_ORDINALS.index(found[1])} ",
    ),
    (
        rf"\b(?:{'|'.join(word for word in _NUMBER_WORDS if word != 'one')})\b"
        r"|(?:(?<=minus )|(?<=negative )|(?<= is )|(?<=row ))one\b",
        lambda found: str(_NUMBER_WORDS.index(found[0])),
    ),
    (r"\btwice\b", "2 times"),
    # not translated
    (r"\bb(?: term| is| comes| written)* (?:last|at the end)\b(?! ?(?:=|is|-?\d))", "biaslast"),
    (r"\bb(?: term| is| comes| written)* first\b", "biasfirst"),
    (r"\b(?:the|all|my) \d (?=(?:score|w|α)\b)", ""),
    (r"\b(all|both|each|are|is) [<>≤≥] ?0\b(?![.,]\d)", r"\1"),
    (r"(?<=\d) time\b", " times"),
    (r"\b(?:triggers?|needs?|needed|causes?) (\d+)(?=[.,]|$)", r"\1 updates"),
    (
        rf"\b(\d+) in the ({'|'.join(_ORDINALS)})\b",
        lambda found: f"{found[1]} updates in pass {_ORDINALS.index(found[2])}",  # not translated
    ),
    (r"\b(\d+) in (?:the )?(?=pass \d)", r"\1 updates in "),
    (r"\b(?:others?|rest|remaining)\b(?: \d )?[^\d.]{0,24}0(?![.,]?\d)", "others0"),
    (r"\btheir α[a-z =]{0,16}0\b", "unused"),
    (r"\bsum of (?:the |all )?α|\bσ ?αi?(?= ?=)|\b(?:they|α) (?:add|sum)s?(?: up)? to", "updates"),
    (r"σ[^=]{0,40}(?==)", "σ "),  # a formula with a sum
    (r"(?<=\d) of (?:them|these|those|which)\b", " updates"),
    (r"\b(?:one|a single|1) (update|pass)\b(?! \d)", lambda found: "1 " + _PLURALS[found[1]]),
    (
        r"\b(after|in|took|total) (\d+) (update|step|pass)\b",
        lambda found: f"{found[1]} {found[2]} {_PLURALS[found[3]]}",
    ),
    (r"\bline(s?) (?=\d+\b(?! ?[-+*x]))", r"row\1 "),
    (r"\b(?:almost|nearly) stop[a-z]*", "before"),
    (r"\b(?:add|adds|adding|subtract|subtracts|subtracting) (?=[(\[])", "δw = "),
    (
        r"\bexit code 0|\bpython3\b|\b\w+\.(?:py|ipynb|xlsx|csv|pdf|png|jpg)\b"
        r"|\blast (?:night|week)|\btook forever",
        " ",
    ),
    (
        r"\bnever(?: [a-z]+){0,3}? (?:updat|mistake|misclass|wrong|trigger|used)[a-z]*"
        r"(?: an? update)?",
        " unused ",
    ),
    (r"\b(?:minus|negative) (?=\d)", "-"),
    (
        r"(?:\b(?:no|not|none|never|nothing|without)\b|n['’]t\b)(?: [a-z]+){0,4}? "
        r"(?:updat|mistake|misclass|error|chang|wrong|trigger|used|needed)[a-z]*"
        r"|\bno (?:row|line(?= has))\b",
        " ok ",
    ),
    (r"\b(?:correct|correctly|fine|skip|clean)\b|[✓✔]", " ok "),
    (r"\b(?:initial|initially|init|initiali[sz]ed?|starting|started|from(?= w|\W+0))\b", "start"),
    (r"\b(?:previous|old)\b", "before"),
    (r"\b(?:final|finally|last|converge[sd]?|convergence|stop|stops|stopped|ends|ended)\b", "end"),
    (r"\b(?:ans|result|solution)\b", "answer"),
    (
        r"\b(?:corrections|mistakes|errors|misclassifications|times|adjustments"
        r"|actuali[sz]ations|modifications|updations)\b",
        "updates",
    ),
    (r"\b(?:mistake|misclassified|updated)\b|[✗✘]", "update"),
    (
        r"(?<=\d),? +(?:and then|and|then) +"
        r"(?=[-+]?\d+(?![\d ]*[a-z]*(?:updates|passes|steps|rows|full)))",
        ", ",
    ),
    (
        r"\brows? (\d) ?(?:-|to) ?(\d)\b(?! ?[-,→])",
        lambda found: "rows " + ", ".join(map(str, range(int(found[1]), int(found[2]) + 1))),
    ),
    (
        r"\brows? (\d+(?:, ?\d+)+) [a-z ]{0,12}?\bok\b",
        lambda found: "".join(f"row {row} ok, " for row in found[1].split(",")),
    ),
    (
        r"\brows? (\d+(?:, ?\d+)+) [a-z ]{0,16}?(?:once|one|(\d+) updates) each\b",
        lambda found: "".join(f"row {n}, {found[2] or 1} updates, " for n in found[1].split(",")),
    ),
    (r"\b([wα]) +(?=[-+]?\d+[, ] ?[-+]?\d)", r"\1 = "),
    (r"\b([wbα]) +(?=\1\d* ?=|w0\b)", ""),  # as in “the bias b = 2”
    (r"(?<![-+*\w] )(?<![-+*\w])(y?score|[by]|[wα]\d+) +(?=[-+]?\d)", r"\1 = "),
    (r"(?<=[a-z\d] )(y?score|b) +(?=[-+]?\d)", r"\1 = "),
)
_REWRITES = [(re.compile(old), new) for old, new in (*_CHINESE, *_ENGLISH)]

_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|guess\w*|unsure|idk|wait|oops|ignore|disregard"
    r"|scratch that|never ?mind|typo|instead|incorrect|should be|meant|correction|alternatively"
    r"|forever|diverg\w+|oscillat\w+|inseparable|non-?separable|gave up|ran out|so far"
    r"|incomplete|kidding)\b|≠|!=|±|\+/-"
    # Statements without numbers, which are not checked:
    r"|\b(?:every|each|all(?: the| \d+)?) rows? (?!(?:is|are|now|gives?) )(?:\w+ ){0,5}update"
)
_DENIAL = re.compile(
    r"\b(?:not|no|never|cannot|or|either|might|could|wrong|otherwise|unless|keeps|still(?! counts)"
    r"|(?:do|does|did|is|ca|wo)nt)\b|n['’]t\b|\?"
)
_ABOUT_THE_ANSWER = re.compile(
    r"\d|^\W*\w*\W*$|\b(?:[wbα]|answer|end|ok|right|sure|certain|confident"
    r"|think|know|it|that|these|above"
    r"|separ\w+|line|data|rows?|updat\w+|run|algorithm|loop\w*|cycl\w+|finish\w*|work(?:s|ed)"
    r"|this (?:is|one)|trust|mine|terminat\w+|halt\w*)\b"
)


def in_standard_words(sentence: str) -> str:
    """Rewrite a sentence with one word or symbol for each idea.

    >>> in_standard_words("The bias is minus three after the 7th iteration")
    'the b is -3 after the step 7 '
    """
    text = re.sub(r"\bT(?= ?=)", "updates", re.sub(r"^ *[A-F]:(?! ?-?\d+$)", "", sentence)).lower()
    text = " ".join(text.split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return re.sub(" +", " ", text)


def expresses_doubt(words: str) -> bool:
    """Return whether a sentence in standard words denies, withdraws or hedges something."""
    return bool(_HEDGE.search(words) or (_DENIAL.search(words) and _ABOUT_THE_ANSWER.search(words)))
