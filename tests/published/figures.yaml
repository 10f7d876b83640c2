# Figures from elsewhere. Each is `path into the JSON: value`, within the case's tolerance or its own
# [value, tolerance]. Paths joined by + are added.

- run: solve chutes --fractions
  credit: "Althoen, King and Schilling (1993), quoted by Futility Closet, for the fraction; VanderPlas (2017)"
  within: 1e-09
  figures:
    length/rounds/mean: 39.2251223082349
    length/rounds/mean_fraction: "225837582538403273407117496273279920181931269186581786048583/5757472998140039232950575874628786131130999406013041613400"
    length/rounds/min: 7
    length/rounds/median: 32
    length/rounds/mode: 22
    length/rounds/pmf/7: [0.0015110596707819, 1e-12]
    length/rounds/quantiles/0.025: 11
    length/rounds/quantiles/0.25: 22
    length/rounds/quantiles/0.75: 50
    length/rounds/quantiles/0.9: 72
    length/rounds/quantiles/0.975: 106
    places/87/transit: 0.5251287063446
    places/28/transit: 0.5757765406748
- run: solve chutes --with chute-48 --with permissive --players 2
  credit: "Audet, quoted by Wikipedia. The figures fit a chute on 48 and an overshoot that wins"
  within: 0.005
  figures:
    length/turns/mean: 47.76
    seats/0: [0.509, 0.0005]
- run: solve chutes --players 3
  credit: "The Storm model checker, run on all three tokens at once"
  within: 1e-06
  figures:
    seats/0: 0.342989
- run: solve chutes --with licari --with permissive
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 35.4415"
  within: 1e-06
  figures:
    length/rounds/mean: 35.3595574
    length/rounds/median: 29
    length/rounds/remaining/20: [23.245691, 1e-05]
- run: solve chutes --with licari --with permissive --with reroll-wait
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 27.9068, not counting a last turn won on a six"
  within: 1e-06
  figures:
    length/rounds/mean: 28.3796426
    length/rounds/median: 24
    length/rounds/remaining/20: [17.518007, 1e-05]
- run: solve chutes --with licari --with permissive --with reroll
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    length/rounds/mean: 29.6943531
    length/rounds/median: 24
    length/rounds/remaining/20: [19.563062, 1e-05]
- run: solve chutes --with licari --with strict
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 38.7912"
  within: 1e-06
  figures:
    length/rounds/mean: 38.7116217
    length/rounds/median: 32
    length/rounds/remaining/20: [25.623168, 1e-05]
- run: solve chutes --with licari --with strict --with reroll-wait
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 31.489, not counting a last turn won on a six"
  within: 1e-06
  figures:
    length/rounds/mean: 31.6208225
    length/rounds/median: 27
    length/rounds/remaining/20: [19.667283, 1e-05]
- run: solve chutes --with licari --with strict --with reroll
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    length/rounds/mean: 32.3720312
    length/rounds/median: 27
    length/rounds/remaining/20: [21.239145, 1e-05]
- run: solve chutes --with licari --with harsh
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 42.4694"
  within: 1e-06
  figures:
    length/rounds/mean: 42.7280339
    length/rounds/median: 34
    length/rounds/remaining/20: [30.29703, 1e-05]
- run: solve chutes --with licari --with harsh --with reroll-wait
  credit: "An independent calculation from the rules. Licari's 10,000 games gave 34.013, not counting a last turn won on a six"
  within: 1e-06
  figures:
    length/rounds/mean: 33.8459281
    length/rounds/median: 28
    length/rounds/remaining/20: [22.436129, 1e-05]
- run: solve chutes --with licari --with harsh --with reroll
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    length/rounds/mean: 35.7434537
    length/rounds/median: 29
    length/rounds/remaining/20: [25.28509, 1e-05]
- run: solve chutes-quick
  credit: "An independent calculation from the rules. A Wolfram Language simulation gave about 29, and 6 at least"
  within: 1e-06
  figures:
    length/rounds/mean: 29.3248428
    length/rounds/min: 6
- run: solve chutes-quick --players 2
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    length/rounds/mean: 21.1789469
    length/rounds/survival/29: 0.1664175
- run: solve chutes-quick --players 6
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    length/rounds/mean: 14.1062546
- run: solve chutes --players 2 --from 65,81
  credit: "An independent calculation from the rules"
  within: 1e-07
  figures:
    seats/0: 0.61156812
- run: compare chutes --vary overshoot=win,bounce --vary dice=d6,d8
  credit: "An independent calculation from the rules"
  within: 1e-06
  figures:
    rows/0/exact/length/rounds/mean: 35.8349384
    rows/1/exact/length/rounds/mean: 26.7578927
    rows/2/exact/length/rounds/mean: 43.3245974
    rows/3/exact/length/rounds/mean: 36.1864824
- run: "solve chutes --set 'jumps={20: 70, 30: 10, 50: 45, 51: 45, 52: 45, 53: 45, 54: 45, 55: 45}'"
  credit: "An independent calculation from the rules"
  within: 1e-07
  figures:
    finish: 0.35922939
    length/rounds/mean: [20.787986, 1e-05]
- run: "solve chutes --set 'jumps={}'"
  credit: "Althoen, King and Schilling (1993), for a board with no jumps"
  within: 1e-06
  figures:
    length/rounds/mean: 33.333333333
- run: solve monopoly
  credit: "Truman Collins, Probabilities in the Game of Monopoly, short jail stay; from transcriptions"
  within: 1.5e-06
  figures:
    places/0/rest: 0.030961
    places/1/rest: 0.021314
    places/2/rest: 0.018849
    places/3/rest: 0.021624
    places/4/rest: 0.023285
    places/5/rest: 0.029631
    places/6/rest: 0.022621
    places/7/rest: 0.00865
    places/8/rest: 0.02321
    places/9/rest: 0.023003
    places/10/rest: 0.022695
    places/11/rest: 0.027017
    places/12/rest: 0.02604
    places/13/rest: 0.023721
    places/14/rest: 0.024649
    places/15/rest: 0.0292
    places/16/rest: 0.027924
    places/17/rest: 0.025945
    places/18/rest: 0.029356
    places/19/rest: 0.030852
    places/20/rest: 0.028836
    places/21/rest: 0.028358
    places/22/rest: 0.01048
    places/23/rest: 0.027357
    places/24/rest: 0.031858
    places/25/rest: 0.030659
    places/26/rest: 0.027072
    places/27/rest: 0.026789
    places/28/rest: 0.028074
    places/29/rest: 0.025861
    places/30/rest: 0.0
    places/31/rest: 0.026774
    places/32/rest: 0.026252
    places/33/rest: 0.023661
    places/34/rest: 0.025006
    places/35/rest: 0.024326
    places/36/rest: 0.008669
    places/37/rest: 0.021864
    places/38/rest: 0.021799
    places/39/rest: 0.02626
    places/jail/rest: 0.039499
- run: solve monopoly --with collins-long-jail
  credit: "Truman Collins, Probabilities in the Game of Monopoly, long jail stay; from transcriptions"
  within: 1.5e-06
  figures:
    places/0/rest: 0.029143
    places/1/rest: 0.020073
    places/2/rest: 0.01775
    places/3/rest: 0.020369
    places/4/rest: 0.021934
    places/5/rest: 0.02801
    places/6/rest: 0.021317
    places/7/rest: 0.008152
    places/8/rest: 0.021874
    places/9/rest: 0.02168
    places/10/rest: 0.021392
    places/11/rest: 0.02556
    places/12/rest: 0.02614
    places/13/rest: 0.021741
    places/14/rest: 0.024255
    places/15/rest: 0.026354
    places/16/rest: 0.026802
    places/17/rest: 0.022957
    places/18/rest: 0.02821
    places/19/rest: 0.028118
    places/20/rest: 0.028253
    places/21/rest: 0.026143
    places/22/rest: 0.010448
    places/23/rest: 0.025671
    places/24/rest: 0.029929
    places/25/rest: 0.02893
    places/26/rest: 0.02537
    places/27/rest: 0.025191
    places/28/rest: 0.026507
    places/29/rest: 0.024381
    places/30/rest: 0.0
    places/31/rest: 0.025236
    places/32/rest: 0.024721
    places/33/rest: 0.022276
    places/34/rest: 0.023531
    places/35/rest: 0.022906
    places/36/rest: 0.008158
    places/37/rest: 0.020595
    places/38/rest: 0.020521
    places/39/rest: 0.024832
    places/jail/rest: 0.094569
- run: solve monopoly --with long-jail
  credit: "An independent calculation from the rules"
  within: 1e-07
  figures:
    places/jail/rest: 0.09385517
    places/jail/turn_end: 0.1094254
    places/30/transit: 0.02488099
    rolls_per_turn: [1.1658964, 1e-06]
    rewards/laps: 0.1636232
- run: solve monopoly --with ruby-quiz
  credit: "Ruby Quiz, a corrected walk of 10,000,000 rolls; a Chance deck of 15 fits it"
  within: 0.0002
  figures:
    places/10/arrival_share+places/jail/arrival_share: 0.054544
    places/24/arrival_share: 0.029668
    places/0/arrival_share: 0.029018
    places/19/arrival_share: 0.028461
    places/25/arrival_share: 0.028458
    places/5/arrival_share: 0.027957
    places/17/arrival_share: 0.027122
    places/15/arrival_share: 0.027024
    places/18/arrival_share: 0.026937
    places/20/arrival_share: 0.026587
- run: solve monopoly --with seventeen-cards
  credit: "A Mathematica study of some 30,000 rolls, whose counts imply these decks"
  within: 0.00339
  figures:
    places/jail/rest: 0.03837
    places/0/rest: [0.03167, 0.00308]
    places/1/rest: [0.02077, 0.0025]
    places/2/rest: [0.0203, 0.00247]
    places/2/transit: [0.00233, 0.00084]
    places/5/rest: [0.0285, 0.00292]
    places/36/rest: [0.01073, 0.00179]
    places/36/transit: [0.01263, 0.00195]
    places/39/rest: [0.02153, 0.00254]
- run: solve monopoly --with no-speeding --with no-go-to-jail --with no-chance --with no-chest
  credit: "Symmetry: no square differs from another"
  within: 1e-10
  figures:
    places/0/rest: 0.025
    places/7/rest: 0.025
    places/30/rest: 0.025
    places/jail/rest: [0, 1e-12]
- run: solve monopoly --with no-chance --with no-chest --with no-go-to-jail --set again=null --set dice=[2]
  credit: "By hand: steps of two reach only the 20 even squares"
  within: 1e-10
  figures:
    places/0/rest: 0.05
    places/1/rest: [0, 1e-12]
- run: solve candyland
  credit: "Rusin, after Scheffer"
  within: 0.05
  figures:
    length/rounds/mean: 39.2
    length/rounds/min: 4
    length/rounds/median: 32
- run: solve cherry
  credit: "The usual quoted mean of 15.8 spins"
  within: 0.005
  figures:
    length/rounds/mean: 15.8
    length/rounds/min: 3
    length/rounds/median: 12
- run: solve goose --players 2
  credit: "An independent calculation from the rules. Groote, Wiedijk and Zantema (2016) are quoted for draws of 23%"
  within: 1e-06
  figures:
    finish: 0.7736104
    seats/0: 0.3936251
- run: solve dice-event
  credit: "An independent calculation from the rules"
  within: 1e-05
  figures:
    length/rounds/mean: 35.223182
    rewards/coins: [927.44056, 0.0001]
- run: solve chutes --with three-sixes-cancel --players 1
  credit: "An independent calculation from the rules"
  within: 1e-05
  figures:
    length/turns/mean: 33.443997
    seats/0: [1.0, 1e-06]
- run: solve chutes --with six-to-start --players 1
  credit: "An independent calculation from the rules"
  within: 1e-05
  figures:
    length/turns/mean: 45.087287
    seats/0: [1.0, 1e-06]
- run: solve chutes --with bump --players 2
  credit: "An independent calculation from the rules"
  within: 1e-05
  figures:
    length/turns/mean: 55.58886
    seats/0: [0.5055717, 1e-06]
- run: solve pig
  credit: "Neller and Presser, Optimal Play of the Dice Game Pig (2004), as quoted: 53.06%"
  within: 5e-05
  figures:
    seats/0: 0.5306
    best/value: [0.5305927253, 1e-09] # an independent calculation
- run: solve pig --players 1 --policy best
  credit: "Neller and Presser, as quoted"
  within: 0.0005
  figures:
    length/turns/mean: 12.545
- run: solve ur --policy best --set pieces.count=2
  credit: "Padraig Lamont's two-piece table, from RoyalUr-Java"
  within: 1e-08
  figures:
    seats/0: 0.5185729075
    best/value: 0.5185729075
