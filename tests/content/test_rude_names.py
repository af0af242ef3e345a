"""Which typed names a classroom refuses."""

import pytest

from kermis_content.rude_names import is_rude


def through(names):
    return [name for name in names.split(", ") if not is_rude(name)]


@pytest.mark.parametrize(
    "names",
    [
        "fuck, Shit, CUNT, bitch, asshole, wanker, dickhead, whore, Big Tits, penis, slut, faggot, Hitler, Mr Cock, 🖕",
        "klootzak, kut, Hoer, lul, kankerhoer, Arschloch, Hurensohn, Scheiße, scheisse, Wichser, fick dich",
        "connard, salope, enculé, encule, fils de pute, merde, puta, gilipollas, cabron, hijo de puta, coño",
    ],
)
def test_plain_abuse_is_refused_in_five_languages(names):
    assert through(names) == []


@pytest.mark.parametrize(
    "names",
    [
        "F.U.C.K, f u c k, fu ck, fuc k, s-h-i-t, k u t, ass hole, p_e_n_i_s, fUcK",
        "sh1t, b!tch, a$$hole, a55, n1gg3r, 5lut, p3n15, c0ck, f*ck, sh*t, fvck, d1ckhead, wh0re",
        "fuuuuck, shiiit, assss, fück, ｆｕｃｋ, fu\u200bck, fuсk, shit69",
        "FuckTom, tomfuck, xXfuckerXx, tomshit, shitsam, TomSlut, annbitch, Sam_cunt, tomasshole, klootzakjan",
    ],
)
def test_a_light_disguise_does_not_help(names):
    assert through(names) == []


@pytest.mark.parametrize(
    "names",
    [
        "Scunthorpe, Penistone, Sussex, Essex, Clitheroe, Lightwater, Cockermouth, Montenegro, Nigeria",
        "Dick, Dick van Dyke, Dickens, Fanny, Willy, Cockburn, Hancock, Cassandra, Titus, Analise, Cummings, Gaylord",
        "Wang, Dong, Phuc, Kshitij, Harshit, Shital, Yamashita, Chatterjee, Assia, Nazim, Anusha, Fukuda, Semen",
        "Kok, De Cock, Anita, Van Dijk, Peter, Péter, Mose, Concha, Kike, Lolita, Pinchas, Connie",
        "Ana L., Anu S, Shi T., Ana1, Sam 455, Sam2012, A. S. Smith, Josh It, Jo, 王伟, 7",
    ],
)
def test_real_names_and_places_pass(names):
    assert through(names) == names.split(", ")
