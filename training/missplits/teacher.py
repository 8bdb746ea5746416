"""Cuts each line of a file with the segmenter of spaCy's zh_core_web_sm, trained on OntoNotes."""
import sys

import spacy

segmenter = spacy.load("zh_core_web_sm").tokenizer.pkuseg_seg
with open(sys.argv[1], encoding="utf8") as lines:
    for line in lines:
        print(" ".join(segmenter.cut(line)))
