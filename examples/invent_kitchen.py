"""Write kitchen.csv: invented questions of an invented cooking site, with the untidy tags that people give."""

import csv
import random
from pathlib import Path

# Each family: the broad tag that askers sometimes add, its things, and what is done with them.
FAMILIES = [
    (
        "cheese",
        "cheddar brie mozzarella parmesan feta ricotta blue-cheese goat-cheese",
        "melting storage grating dairy",
    ),
    ("fruit", "apples pears bananas strawberries cherries peaches mango", "baking freezing jam canning"),
    ("citrus", "lemon lime oranges grapefruit", "zest juice marmalade fruit"),
    (
        "vegetables",
        "carrots onions broccoli spinach cabbage cauliflower leeks",
        "roasting steaming pickling soup",
    ),
    ("herbs", "basil thyme rosemary parsley mint dill", "drying storage pesto"),
    ("spices", "cumin cinnamon nutmeg turmeric paprika cardamom", "curry grinding indian-cuisine"),
    ("meat", "beef pork lamb veal bacon ham", "roasting grilling braising smoking"),
    ("poultry", "chicken turkey duck", "roasting brining chicken-wings meat"),
    ("fish", "salmon tuna cod trout sardines", "grilling poaching sushi seafood japanese-cuisine"),
    ("shellfish", "shrimp mussels lobster crab oysters", "steaming boiling seafood"),
    ("bread", "sourdough baguette focaccia rye-bread bagels", "baking dough crust flour yeast"),
    ("pasta", "spaghetti penne ravioli lasagna tagliatelle", "boiling italian-cuisine sauce"),
    ("dessert", "cheesecake chocolate-cake tiramisu ice-cream brownies cake", "baking chocolate frosting"),
    ("sauce", "hollandaise béchamel tomato-sauce gravy mayonnaise", "thickening french-cuisine eggs"),
    ("eggs", "egg-yolks egg-whites omelette meringue", "whisking boiling poaching"),
    ("drinks", "coffee espresso tea green-tea wine red-wine beer lemonade", "brewing storage temperature"),
    ("equipment", "wok frying-pan blender oven knives chefs-knife pressure-cooker", "cleaning maintenance"),
    ("cuisine-questions", "thai-cuisine mexican-cuisine greek-cuisine chinese-cuisine", "substitutions rice"),
]
VARIANTS = {
    "apples": ["apple", "Apples"],
    "cheese": ["Cheese", "cheeses"],
    "ice-cream": ["icecream", "ice cream", "ice_cream"],
    "vegetables": ["vegetable", "veggies"],
    "mayonnaise": ["mayo"],
    "frosting": ["icing"],
    "drinks": ["beverages"],
    "eggs": ["egg"],
}
PERSONAL = ["to-try", "favorites", "todo", "awesome", "2019", "read-later"]
TITLES = [
    "How do I keep {}?",
    "What went wrong with my {}?",
    "Which {} should I choose?",
    "A question about {}",
]
QUESTIONS = 1100


def main() -> None:
    chance = random.Random(7)
    with (Path(__file__).parent / "kitchen.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["item", "tag", "title"])
        for item in range(1, QUESTIONS + 1):
            broad, things, uses = chance.choice(FAMILIES)
            thing = chance.choice(things.split())
            tags = [thing, *chance.sample(uses.split(), chance.randint(1, 2))]
            tags += [broad] * (chance.random() < 0.55 and not broad.endswith("questions"))
            tags += [chance.choice(PERSONAL)] * (chance.random() < 0.15)
            title = chance.choice(TITLES).format(thing.replace("-", " "))
            for tag in tags:
                spelled = chance.choice(VARIANTS[tag]) if tag in VARIANTS and chance.random() < 0.3 else tag
                rows.writerow([item, spelled, title])


if __name__ == "__main__":
    main()
