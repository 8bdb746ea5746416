"""usage: spacy_parse.py TEXTS.json. Prints each text's verb-object pairs, and the processor time."""
import json
import sys
import time

import spacy

nlp = spacy.load("zh_core_web_md", exclude=["ner"])
with open(sys.argv[1], encoding="utf8") as file:
    texts = json.load(file)
nlp(texts[0])

started = time.process_time()
docs = list(nlp.pipe(texts))
seconds = time.process_time() - started


def span(token):
    return f"{token.idx}-{token.idx + len(token)}"


objects = [[f"{span(t)} {span(t.head)}" for t in doc if t.dep_ == "dobj"] for doc in docs]
print(json.dumps({"seconds": seconds, "objects": objects}))
