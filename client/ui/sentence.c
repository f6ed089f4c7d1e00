#include "client/ui/sentence.h"

#include "shared/base/text.h"

Sentence sentence_from(const char *text)
{
    Sentence sentence;
    text_copy(sentence.text, sizeof sentence.text, text);
    if (sentence.text[0] >= 'a' && sentence.text[0] <= 'z') {
        sentence.text[0] += 'A' - 'a';
    }
    return sentence;
}
