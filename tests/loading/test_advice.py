"""Every flag that a message suggests works when pasted, on that file."""

import re
import shlex

import pytest

STARS = "user,movie,rating\n" + "".join(f"{n},1,{1 + n % 5}\n" for n in range(60))
AVERAGES = "user,anime_id,{},rating\n1,1,9,8.5\n2,1,3,8.5\n1,2,4,7.5\n2,2,10,7.5\n"
# A file's name and content, and how many suggestions its refusal makes.
REFUSED = {
    "rivals": ("r.csv", AVERAGES.format("user_rating"), 2),
    "an average": ("r.csv", AVERAGES.format("score"), 2),
    "rivals of one name": ("r.csv", "user,movie,Rating (mine),Rating (all)\n1,2,3,4\n", 2),
    "rivals for two roles": ("r.csv", "user,member,movie,item,rating\n1,2,3,4,5\n", 2),
    "an unknown rating": ("r.csv", "user,movie,Meine Note\n1,2,3\n", 2),
    "thumbs": ("r.csv", "user,movie,liked\n1,2,True\n1,3,False\n", 2),
    "opinions in words": ("r.csv", "user,movie,verdict\n1,2,4 stars\n", 1),
    "an unknown item": ("r.csv", ",user,text,Wein-Nr.,rating\n0,1,,2,3\n", 1),
    "no known name": ("r.csv", "Wer;Was;Wann;Note\n1;2;2005-01-01;3,5\n", 2),
    "unknown keys": ("r.json", '{"who": "a", "what": "b", "stars": 3}\n', 2),
    "no header": ("r.txt", "1  1  4\n1  2  3\n", 2),
    "no header and no date": ("r.csv", '1,"Doom, II",play,2.5,0\n', 2),
    "no header and no rating": ("r.tsv", "1\t2\t881250949\n", 2),
    "two ids alone": ("r.csv", "a,b\nc,d\n", 2),
    "a stray": ("r.csv", STARS + "1,2,55\n", 2),
    "two marks": ("r.csv", STARS + "1,2,99\n1,3,-1\n", 2),
    "a word for not rated": ("r.csv", STARS + "1,2,N/A\n", 1),
    "an empty rating": ("r.csv", STARS + "1,2,\n", 1),
    "off a published scale": ("u.data", "1\t2\t0\t881250949\n1\t3\t4\t881250949\n", 2),
    "off the Prize's scale": ("mv_0000001.txt", "1:\n7,4,2005-01-01\n8,0,2005-01-01\n", 2),
    "day or month": ("r.csv", "user,movie,rating,date\n1,2,3,01/02/2005 10:00\n", 2),
    "small times": ("r.csv", "user,movie,rating,time\n1,2,3,17\n", 2),
    "small times, published": ("ratings.dat", "1::2::3::17\n", 2),
    "no dates": ("r.csv", "user,movie,rating,date\n1,2,3,last May\n", 1),
}
FLAG = r'--(?:columns|scale|not-rated|date-format) (?:"[^"]*"|\S*[,%]\S*[^\s.]|-?\d+)'


@pytest.mark.parametrize("kind", REFUSED)
def test_every_suggested_flag_works(load, refusal, write, kind):
    name, content, count = REFUSED[kind]
    file = write(name, content)
    suggestions = re.findall(rf"{FLAG}(?: {FLAG})*", message := refusal(file))
    assert len(suggestions) == count, message
    for words in map(shlex.split, suggestions):
        flag, values = words[0][2:].replace("-", "_"), words[1::2]
        value = values if flag == "not_rated" else values[0]
        value = tuple(map(float, value.split(","))) if flag == "scale" else value
        assert load(file, **{flag: value}).ratings, words
