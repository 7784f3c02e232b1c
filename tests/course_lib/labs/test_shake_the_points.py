from course_lib.labs.shake_the_points import shake_the_points


def flips(lab, noise, seed=0):
    lab.controls["noise"].value, lab.controls["seed"].value = noise, seed
    assert not lab.message
    return [int(lab.readout[f"flips, {name}"].split()[0]) for name in ("perceptron", "widest")]


def test_noise_below_the_margin_flips_nothing():
    lab = shake_the_points()
    for seed in range(21):
        assert flips(lab, 0.13, seed) == [0, 0]
        narrow, widest = flips(lab, 0.63, seed)
        assert narrow > widest == 0


def test_large_noise_flips_both_but_the_widest_less():
    lab = shake_the_points()
    for seed in range(21):
        narrow, widest = flips(lab, 1.2, seed)
        assert narrow > widest > 0


def test_a_seed_fixes_the_directions_so_flips_only_grow_with_the_noise():
    lab = shake_the_points()
    counts = [flips(lab, tenths / 10) for tenths in range(13)]
    for series in zip(*counts, strict=True):
        assert list(series) == sorted(series)
    assert flips(shake_the_points(), 1.2) == counts[-1] != flips(lab, 1.2, seed=1)
