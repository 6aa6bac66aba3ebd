"""Spreadsheets such as a class might hand in. All are invented, and model-written.

Each is a text, with ~ for the end of a line, or a workbook of such texts. With it come the counts
that its author meant.
"""

NAMES = ["Dot", "No dot", "Razorback", "Trotter", "Snouter", "Leaning Jowler"]
ACROSS = ",".join(NAMES)
A, B, C = (14, 12, 9, 3, 1, 1), (11, 16, 8, 4, 1, 0), (13, 13, 10, 2, 2, 0)
AB, ABC = (25, 28, 17, 7, 2, 1), (38, 41, 27, 9, 4, 1)
GUESS, OTHER_GUESS = (9, 9, 8, 7, 4, 3), (12, 11, 6, 6, 3, 2)
A_PERCENT, KERN_PERCENT = (35, 30, 23, 8, 3, 3), (34.9, 30.2, 22.4, 8.8, 3.0, 0.6)
KERN = (4177, 3615, 2678, 1052, 359, 73)
TOSSES = ["Dot,No dot", "Razorback,Dot", "Dot,Trotter", "No dot,No dot", "Dot,Dot"]
LISTED = (5, 3, 1, 1, 0, 0)
LIST = "Pig 1,Pig 2~" + "~".join(TOSSES)


def down(header, *columns):
    rows = (",".join(map(str, row)) for row in zip(NAMES, *columns, strict=True))
    return "~".join([header, *rows] if header else rows)


def across(*rows, header=f"Group,{ACROSS}"):
    return "~".join([header, *(",".join(map(str, row)) for row in rows)])


def listed(header, row):
    return "~".join([header, *(row.format(n=n, toss=t) for n, t in enumerate(TOSSES, 1))])


COUNT = "Position,Count"
GOOGLE = '"2026/03/05 9:0{n}:12 AM GMT"'
MICROSOFT = "{n},3/5/26 9:0{n}:01,3/5/26 9:0{n}:40,anonymous,"

SHEETS = {
    "a goal": (across(("Goal", *GUESS), ("Ann", *A), ("Bo", *B)), AB),
    "a warm-up": (listed("Pig 1,Pig 2,Comment~Snouter,Dot,warm-up", "{toss},"), LISTED),
    # Predictions
    "predicted beside actual": (down("Position,Predicted,Actual", GUESS, A), A),
    "what I think": (down("Position,What I think will happen,What happened", GUESS, A), A),
    "before and after": (down("Position,Before,After", GUESS, A), A),
    "my estimate": (down("Landing,My estimate,Real count", GUESS, A), A),
    "a hunch": (down("Position,Hunch,Count", GUESS, A), A),
    "two pupils' guesses": (
        down("Position,Ada's guess,Ben's guess,Tossed", GUESS, OTHER_GUESS, A),
        A,
    ),
    "if pigs were fair": (down("Position,If fair,Ours", [7] * 6, A), A),
    "theoretical and experimental": (down("Outcome,Theoretical,Experimental", GUESS, A), A),
    "hypothesis row": (across(("Hypothesis", *GUESS), ("Red", *A), ("Blue", *B)), AB),
    "a guess row for each group": (
        across(
            ("Red", "guess", *GUESS),
            ("", "real", *A),
            ("Blue", "guess", *OTHER_GUESS),
            ("", "real", *B),
            header=f"Group,Kind,{ACROSS}",
        ),
        AB,
    ),
    "merged headings": (
        ",Prediction,,Result,~" + down("Position,Count,%,Count,%", GUESS, A_PERCENT, A, A_PERCENT),
        A,
    ),
    "merged headings across": (
        f",Predicted,,,,,,Observed,,,,,~Group,{ACROSS},{ACROSS}~"
        + across(("Red", *GUESS, *A), ("Blue", *OTHER_GUESS, *B), header=""),
        AB,
    ),
    "prediction table beside": (
        "Prediction,,,Experiment,~" + down(f"{COUNT},,{COUNT}", GUESS, [""] * 6, NAMES, A),
        A,
    ),
    "worksheet in parts": (
        f"Part 1: Make a prediction~{down(COUNT, GUESS)}~~Part 2: Toss 20 times~{down(COUNT, A)}",
        A,
    ),
    "calling each toss": (
        listed("Toss,My call,Pig 1,Pig 2,Right?", "{n},Snouter,{toss},no"),
        LISTED,
    ),
    "guessing both pigs": (listed("Guess 1,Guess 2,Pig 1,Pig 2", "Dot,Trotter,{toss}"), LISTED),
    "hoped for": ("Hoped for,Got~Snouter,Dot~Snouter,Dot~Trotter,Razorback", (2, 0, 1, 0, 0, 0)),
    "bets": (down("Position,Our bet,Frequency", GUESS, A), A),
    # Examples
    "e.g. row": (across(("e.g.", *GUESS), ("Ann", *A), ("Bo", *B)), AB),
    "Ex row": (across(("Ex:", *GUESS), ("Ann", *A), ("Bo", *B)), AB),
    "sample student": (across(("Sample Student", *GUESS), ("Ann", *A), ("Bo", *B)), AB),
    "teacher's demo": (across(("Ms Li (demo)", *GUESS), ("Ann", *A), ("Bo", *B)), AB),
    "example toss": (listed("Toss,Pig 1,Pig 2~Example,Snouter,Trotter", "{n},{toss}"), LISTED),
    "example in the notes": (
        listed("Pig 1,Pig 2,Notes~Snouter,Trotter,<- this is an example", "{toss},"),
        LISTED,
    ),
    "example table": (f"Fill it in like this:~{down(COUNT, GUESS)}~~Your turn~{down(COUNT, A)}", A),
    "practice tosses": (
        f"Pig 1,Pig 2~Practice~Snouter,Dot~Dot,Dot~Real tosses~{'~'.join(TOSSES)}",
        LISTED,
    ),
    # Totals
    "total on top": (across(("Class", *ABC), ("Red", *A), ("Blue", *B), ("Green", *C)), ABC),
    "the class by its name": (across(("8B", *ABC), ("Red", *A), ("Blue", *B), ("Green", *C)), ABC),
    "sigma": (across(("Red", *A), ("Blue", *B), ("Σ", *AB)), AB),
    "total in French": (across(("Rouge", *A), ("Bleu", *B), ("Somme", *AB)), AB),
    "total not brought up to date": (
        across(("Red", *A), ("Blue", *B), ("Green", *C), ("Total", *AB)),
        ABC,
    ),
    "total row and column": (
        across(
            ("Red", *A, 40), ("Blue", *B, 40), ("Total", *AB, 80), header=f"Team,{ACROSS},Total"
        ),
        AB,
    ),
    "subtotals by period": (
        across(
            ("Ann", *A),
            ("Bo", *B),
            ("Period 1", *AB),
            ("Cy", *C),
            ("Period 2", *C),
            ("School", *ABC),
        ),
        ABC,
    ),
    "us and the year": (down("Position,Us,Year 8", A, (140, 121, 93, 35, 12, 2)), A),
    "me, partner, both": (down("Position,Me,Partner,Both", A, B, AB), AB),
    "trials and their total": (down("Position,Trial 1,Trial 2,Trial 3,Total", A, B, C, ABC), ABC),
    "out of": (down("Position,Count,Out of", A, [40] * 6), A),
    "pigs and tosses at the foot": (down(COUNT, A) + "~Total pigs,40~Total tosses,20", A),
    "sides added up": (down(COUNT, A) + "~Sides (dot + no dot),26", A),
    # Running totals
    "day by day": (down("Position,Mon,Tue,Wed", A, AB, ABC), ABC),
    "by number of tosses": (down("Position,20 tosses,40 tosses", A, AB), AB),
    "bare numbers of tosses": (
        across((20, *A), (40, *AB), (60, *ABC), header=f"Tosses,{ACROSS}"),
        ABC,
    ),
    "two checkpoints": (across((20, *A), (40, *AB), header=f"Tosses so far,{ACROSS}"), AB),
    "halfway and end": (down("Position,Halfway,End", A, AB), AB),
    "cumulative frequency": (
        down("Position,Frequency,Cumulative frequency", A, (14, 26, 35, 38, 39, 40)),
        A,
    ),
    "running total rows": (
        across(("Red", *A), ("Running total", *A), ("Blue", *B), ("Running total", *AB)),
        AB,
    ),
    "running score": (listed("Toss,Pig 1,Pig 2,Points,Running total", "{n},{toss},5,{n}5"), LISTED),
    "running counts toss by toss": (
        "Toss,Dot,No dot,Razorback,Trotter~1,1,1,0,0~2,2,1,1,0~3,3,1,1,1~4,3,3,1,1~5,5,3,1,1",
        LISTED,
    ),
    # Percentages
    "fraction, decimal, percent": (
        down(
            "Position,Frequency,Fraction,Decimal,Percent",
            A,
            [f"{n}/40" for n in A],
            [n / 40 for n in A],
            A_PERCENT,
        ),
        A,
    ),
    "out of 100": (down("Position,Count,Out of 100", A, A_PERCENT), A),
    "P(x)": (down("x,f,P(x)", A, [n / 40 for n in A]), A),
    "pie chart angles": (down("Position,Frequency,Angle", A, [9 * n for n in A]), A),
    "degrees, with no word for counts": (
        down("Position,Red team,Degrees", A, [9 * n for n in A]),
        A,
    ),
    "scaled up": (across(("Red", *A), ("In 1000 tosses", *(50 * n for n in A))), A),
    "percent after each group": (
        down("Position,Red,%,Blue,%", A, A_PERCENT, B, (28, 40, 20, 10, 3, 0)),
        AB,
    ),
    "one in": (down("Position,Count,1 in", A, (3, 3, 4, 13, 40, 40)), A),
    # Published figures
    "Wikipedia beside": (down("Position,Our class,Wikipedia", A, KERN_PERCENT), A),
    "a study beside": (down("Position,Red,Blue,Duquesne study", A, B, KERN), AB),
    "rounded from the web": (
        across(("Red", *A), ("Blue", *B), ("Google says", 35, 30, 22, 9, 3, 1)),
        AB,
    ),
    "Kern underneath": (f"{down(COUNT, A)}~~From Kern (2006)~{down(COUNT, KERN)}", A),
    "last year's class": (down("Position,This year,Last year", A, B), A),
    "real and computer": (down("Position,Real pigs,Computer pigs", A, B), A),
    # Scoring keys
    "key beside a list": (
        "Pig 1,Pig 2,,Position,Worth~Dot,No dot,,Razorback,5~Razorback,Dot,,Trotter,5~"
        "Dot,Trotter,,Snouter,10~No dot,No dot,,Leaning Jowler,15~Dot,Dot,,,",
        LISTED,
    ),
    "key above a list": (f"Razorback,5 points~Trotter,5 points~Snouter,10 points~~{LIST}", LISTED),
    "value column": (
        down("Position,Value,Count,Value x count", (0, 0, 5, 5, 10, 15), A, (0, 0, 45, 15, 10, 15)),
        A,
    ),
    "our own prices": (down("Position,Times seen,Our price", A, (1, 1, 4, 12, 35, 99)), A),
    "key of pairs": (
        {
            "Game": LIST,
            "Sheet2": "Pig 1,Pig 2,Points~Back,Back,20~Trotter,Trotter,20~Snouter,Snouter,40",
        },
        LISTED,
    ),
    "codes explained": ({"Tosses": LIST, "Sheet2": down("Position,Code", range(1, 7))}, LISTED),
    # Notes
    "notes that name positions": (
        listed("Pig 1,Pig 2,Comments", "{toss},nearly a snouter"),
        LISTED,
    ),
    "conclusion underneath": (down(COUNT, A) + "~~Most common,Dot~Least common,Snouter", A),
    "questions underneath": (
        f"{LIST}~~Which came up most?,Dot~Which came up least?,Snouter",
        LISTED,
    ),
    "a toss off the table": (
        listed("Pig 1,Pig 2,Notes~Snouter,Dot,fell off - doesn't count", "{toss},"),
        LISTED,
    ),
    "name and date on top": (f"Name:,Dot~Date:,5 March~Period:,3~~{down(COUNT, A)}", A),
    "an absent group": (across(("Red", *A), ("Gold", "absent"), ("Blue", *B)), AB),
    "favourite position": (
        across(("Ann", *A, "Snouter"), ("Bo", *B, "Trotter"), header=f"Name,{ACROSS},Favourite"),
        AB,
    ),
    "a hashtag for a name": (across(("Red", *A), ("#PigSquad", *B)), AB),
    "teams named after pigs": (across(("Trotters", *A), ("Snouters", *B), ("Razorbacks", *C)), ABC),
    # Tally marks
    "bars and figures": (down("Position,Tally,Frequency", ["|" * n for n in A], A), A),
    "bundles": (
        down("Position,Tally", ["|||| |||| ||||", "|||| |||| ||", "|||| ||||", "|||", "|", "|"]),
        A,
    ),
    "letter I": (down("Position,Tally", ["I" * n for n in A]), A),
    "gates": (
        down("Position,Tally,Total", ["卌 卌 ||||", "卌 卌 ||", "卌 ||||", "|||", "|", "|"], A),
        A,
    ),
    "ones": (down("Position,Marks", ["1" * n for n in (4, 3, 2, 1, 1, 1)]), (4, 3, 2, 1, 1, 1)),
    "a cross in each box": ("Dot,x,x,x,x,x~No dot,x,x,x~Razorback,x~Trotter,x", LISTED),
    "a 1 in each box": (
        "Position,1,2,3,4,5~Dot,1,1,1,,2~No dot,1,,,2,~Razorback,,1,,,~Trotter,,,1,,",
        LISTED,
    ),
    # Forms
    "Google form, a toss each": (
        listed('"Timestamp","Your group","First pig","Second pig"', GOOGLE + ",Table {n},{toss}"),
        LISTED,
    ),
    "Google form, counts": (
        across(
            (GOOGLE.format(n=1), "ada@example.org", "Red", *A),
            (GOOGLE.format(n=2), "ben@example.org", "Blue", *B),
            header="Timestamp,Username,Group name,"
            + ",".join(f"How many {n}s did you get?" for n in NAMES),
        ),
        AB,
    ),
    "Google form, a grid": (
        across(
            (GOOGLE.format(n=1), *A),
            (GOOGLE.format(n=2), *B),
            header="Timestamp," + ",".join(f"Enter your totals [{n}]" for n in NAMES),
        ),
        AB,
    ),
    "Google form, a grid of pigs": (
        listed(
            "Timestamp,How did they land? [Pig 1],How did they land? [Pig 2]", GOOGLE + ",{toss}"
        ),
        LISTED,
    ),
    "Google quiz": (
        listed(
            "Timestamp,Total score,Pig 1,Pig 2,Pig 2 [Score],Pig 2 [Feedback]",
            GOOGLE + ",0.00 / 0,{toss},-- / 0,",
        ),
        LISTED,
    ),
    "Microsoft form, a toss each": (
        {
            "Sheet1": listed(
                "ID,Start time,Completion time,Email,Name,Pig 1,Pig 2", MICROSOFT + ",{toss}"
            )
        },
        LISTED,
    ),
    "Microsoft form, counts": (
        {
            "Sheet1": across(
                (MICROSOFT.format(n=1), "", "Red", *A),
                (MICROSOFT.format(n=2), "", "Blue", *B),
                header=f"Id,Start time,Completion time,Email,Name,Modified,Group,{ACROSS}",
            )
        },
        AB,
    ),
    "submitted twice": (
        across(
            ("9:01", "Red", *A),
            ("9:02", "Blue", *B),
            ("9:03", "Red", *A),
            header=f"Timestamp,Group,{ACROSS}",
        ),
        AB,
    ),
    "submitted again, corrected": (
        across(
            ("9:01", "Red", 41, *A[1:]),
            ("9:02", "Blue", *B),
            ("9:03", "Red", *A),
            header=f"Timestamp,Group,{ACROSS}",
        ),
        AB,
    ),
    "the teacher's test": (
        across(
            ("8:01", "test", 1, 2, 3, 4, 5, 6),
            ("9:02", "Red", *A),
            ("9:03", "Blue", *B),
            header=f"Timestamp,Group,{ACROSS}",
        ),
        AB,
    ),
    "a form that asks for a prediction": (
        listed("Timestamp,Which do you think is rarest?,Pig 1,Pig 2", GOOGLE + ",Snouter,{toss}"),
        LISTED,
    ),
    "checkboxes": (
        'Timestamp,What did you get?~9:01,"Dot, Razorback"~9:02,Dot~9:03,"Dot, No dot"',
        (4, 1, 1, 0, 0, 0),
    ),
    "checkboxes, unquoted": (
        "Timestamp,Landing~9:01,Dot;Razorback~9:02,Dot;No dot",
        (2, 1, 1, 0, 0, 0),
    ),
    # Several sheets
    "a sheet each": ({"Red": down(COUNT, A), "Blue": down(COUNT, B), "Green": down(COUNT, C)}, ABC),
    "a sheet each, and the class": (
        {"Class": down(COUNT, AB), "Red": down(COUNT, A), "Blue": down(COUNT, B)},
        AB,
    ),
    "a blank template": (
        {"Template": down(COUNT, [""] * 6), "Red": down(COUNT, A), "Blue": down(COUNT, B)},
        AB,
    ),
    "a template of zeros": ({"Master": down(COUNT, [0] * 6), "Red": down(COUNT, A)}, A),
    "a copied sheet, then changed": (
        {"Results": down(COUNT, A), "Results (2)": down(COUNT, (15, *A[1:]))},
        A,
    ),
    "data for a chart": ({"Sheet1": LIST, "Graph": down(COUNT, LISTED)}, LISTED),
    "a pivot table": (
        {"Pivot": down("Row Labels,Count of Pig 1", (3, 1, 1, 0, 0, 0)), "Sheet1": LIST},
        LISTED,
    ),
    "a sheet of predictions": (
        {"Predictions": across(("Red", *GUESS)), "Results": across(("Red", *A))},
        A,
    ),
    "titles inside the sheets": (
        {"Sheet1": f"Our guesses~{down(COUNT, GUESS)}", "Sheet2": down(COUNT, A)},
        A,
    ),
    "a sheet of percentages": (
        {"Sheet1": down(COUNT, A), "Sheet2": down("Position,Percent", A_PERCENT)},
        A,
    ),
    "a read-me": (
        {
            "Read me": "Toss both pigs.~Write Dot or No dot for a side.",
            "Period 3": across(("Red", *A), ("Blue", *B)),
        },
        AB,
    ),
    "an answer key": ({"Worksheet": down(COUNT, A), "Answers": down(COUNT, B)}, A),
    "sorted again": ({"Sheet1": LIST, "Sorted": "Pig 1,Pig 2~" + "~".join(sorted(TOSSES))}, LISTED),
    # A mixture
    "what I thought, across": (
        across(("I thought", *GUESS), ("I got", *A), header=f",{ACROSS}"),
        A,
    ),
    "plan and outcome": (down("Position,Plan,Outcome", OTHER_GUESS, A), A),
    "projected": (down("Position,Experiment,Projected", A, (14, 12, 9, 4, 1, 0)), A),
    "a made-up pupil": (across(("Jane Doe (example)", *C), ("Ann", *A), ("Bo", *B)), AB),
    "per group": (across(("Red", *A), ("Blue", *B), ("Per group", 13, 14, 9, 4, 1, 1)), AB),
    "best and worst": (across(("Red", *A), ("Blue", *B), ("Highest", 14, 16, 9, 4, 1, 1)), AB),
    "difference": (down("Position,Expected,Observed,O-E", GUESS, A, (5, 3, 1, -4, -3, -2)), A),
    "rank order": (down("Position,Red,Blue,Order", A, B, range(1, 7)), AB),
    "odds": (down("Position,Count,Odds", A, ["1:3", "1:3", "1:4", "1:13", "1:40", "1:40"]), A),
    "two periods, each totalled": (
        f"Period 1~{across(('Red', *A), ('Blue', *B), ('Total', *AB))}~~"
        f"Period 2~{across(('Gold', *C), ('Total', *C))}",
        ABC,
    ),
    "mine, then the board": (
        f"Mine~{down(COUNT, A)}~~On the board~{across(('Us', *A), ('Blue', *B), ('Gold', *C))}",
        ABC,
    ),
    "my sheet and everybody's": (
        {"Ada": down(COUNT, A), "7B": across(("Ada", *A), ("Bo", *B))},
        AB,
    ),
    "a list and its tally, one slip": (f"{LIST}~~{down(COUNT, (5, 2, 1, 1, 0, 0))}", LISTED),
    "dice beside pigs": (listed("Toss,Die,Pig 1,Pig 2", "{n},4,{toss}"), LISTED),
    "drop heights": (listed("Height (cm),Surface,Pig 1,Pig 2", "30,carpet,{toss}"), LISTED),
    "dropped from a position": (listed("Dropped as,Pig 1,Pig 2", "Trotter,{toss}"), LISTED),
    "a column that says valid": (listed("Pig 1,Pig 2,Valid?~Snouter,Dot,no", "{toss},yes"), LISTED),
    "called it": (
        listed("Pig 1,Pig 2,Notes", "{toss},").replace("Trotter,", "Trotter,called it"),
        LISTED,
    ),
    "a game log": (listed("Turn,Player,Pig 1,Pig 2,Points,Banked", "{n},Max,{toss},5,0"), LISTED),
    "dots and strokes": (down("Position,Tally", ["." * n for n in A]), A),
    "counts with words": (down(COUNT, [f"{n} times" for n in A]), A),
    "count and percent in one": (
        down(COUNT, [f"{n} ({p}%)" for n, p in zip(A, A_PERCENT, strict=True)]),
        A,
    ),
    "counts out of forty": (down("Position,Result", [f"{n}/40" for n in A]), A),
    "one cell a line": ("~".join(f"{name} - {n}" for name, n in zip(NAMES, A, strict=True)), A),
    "with equals signs": ("~".join(f"{name} = {n}" for name, n in zip(NAMES, A, strict=True)), A),
    "first and second pig, and both": (down("Position,Pig 1,Pig 2,Both pigs", A, B, AB), AB),
    "rounds across": (
        across(
            ("Red", *A, *B),
            header="Group," + ",".join(f"Round {r} {n}" for r in "12" for n in NAMES),
        ),
        AB,
    ),
    "predicted columns across": (
        across(
            ("Red", *GUESS, *A),
            header="Group," + ",".join(f"Predicted {n}" for n in NAMES) + f",{ACROSS}",
        ),
        A,
    ),
    "a points row under the headings": (
        across(("Worth", 1, 1, 5, 5, 10, 15), ("Red", *A), ("Blue", *B)),
        AB,
    ),
    "numbered groups and seats": (
        across((1, 4, *A), (2, 3, *B), header=f"Group,Members,{ACROSS}"),
        AB,
    ),
    "the same group twice": (across(("Red", *A), ("Red", *B)), AB),
    "class total first, in the name of the teacher": (down("Position,Mr Li,Ann,Bo", AB, A, B), AB),
    "a Markdown table": (
        "| Position | Count |~|---|---|~"
        + "~".join(f"| {p} | {n} |" for p, n in zip(NAMES, A, strict=True)),
        A,
    ),
    "a pupil a row, a toss a column": (
        "Name,1,2,3,4,5~Ann,Dot,No dot,Back,Dot,Dot~Bo,Feet,No dot,No dot,Dot,Dot",
        LISTED,
    ),
    "a drop-down list beside": (
        "Pig 1,Pig 2,,Choices~"
        + "~".join(f"{t},,{n}" for t, n in zip([*TOSSES, ","], NAMES, strict=True)),
        LISTED,
    ),
    "an old and a new sheet": (
        {"v1": down(COUNT, (12, 10, 7, 3, 1, 1)), "Final": down(COUNT, A)},
        A,
    ),
    "a sheet of random numbers": (
        {"Real": LIST, "Random": "Pig 1,Pig 2~Dot,Dot~Dot,Back~Back,Back"},
        LISTED,
    ),
    "half the class, then all": (
        across(("Ann", *A), ("Bo", *B), ("Everyone inc. absentees", *ABC)),
        ABC,
    ),
    "a middle value": (across(("Red", *A), ("Blue", *B), ("Middle value", *C)), AB),
    "one week, then two": (down("Position,Week 1,Weeks 1 and 2", A, AB), AB),
    "the best toss again": (listed("Toss,Pig 1,Pig 2", "{n},{toss}") + "~Best,Dot,Trotter", LISTED),
    "a label that is no name": (across(("Red", *A), ("What my dad said", *C)), A),
    "how to fill it in": ({"How to fill this in": "Pig 1,Pig 2~Dot,Back", "Ours": LIST}, LISTED),
    "a note that points at a row": (across(("Al", *C, "<- like so"), ("Bo", *B)), B),
    "sent again with other figures": (across(("Bo", *C), ("Al", *A), ("Bo", *B)), AB),
    "the same table on its side": (
        f"{across(('Al', *A), ('Bo', *B))}~~{down('Name,Al,Bo', A, B)}",
        AB,
    ),
    "the odd one out": (
        across(("Table 1", *A), ("Table 2", *B), ("Table 3", *C), ("Most", 14, 16, 10, 4, 2, 1)),
        ABC,
    ),
    "eg for a number": (listed("Toss,Pig 1,Pig 2~eg,Snouter,Back", "{n},{toss}"), LISTED),
    "a show of hands": (f"Which will come up most?~{down(COUNT, B)}~~{down(COUNT, A)}", A),
    "times ten": (down("Position,Ours,x10", A, [10 * n for n in A]), A),
}
