"""All the settings of one kind of creature."""

from wildkin.features.calls.settings import Calls
from wildkin.features.emotions.settings import Emotions
from wildkin.features.fungi.settings import Stomach
from wildkin.features.infection.settings import Infection
from wildkin.features.memory.settings import Knowledge
from wildkin.features.scent.settings import Smell
from wildkin.scenario.fields import Document, Rows, setting
from wildkin.sim.body.settings import Body, Diet, Eyes, Figure, Looks, Mortality
from wildkin.sim.heredity.settings import Breeding, Comfort, Gene, Genetics
from wildkin.sim.mind.settings import Action, Flocking, Mind, Need


class Biology(Document):
    """Everything that one kind of creature lives by."""

    genes: Rows[Gene] = setting({}, "The genome, by name.")
    genetics: Genetics = setting({}, "Variation.")
    body: Body = setting({}, "Physical laws.")
    mortality: Mortality = setting({}, "Death by chance.")
    eyes: Eyes = setting({}, "Sight.")
    looks: Looks = setting({}, "Appearance.")
    figure: Figure = setting({}, "Its drawing in the game.")
    diet: Diet = setting({}, "Feeding.")
    stomach: Stomach = setting({}, "Eating mushrooms.")
    mind: Mind = setting({}, "Choice.")
    knowledge: Knowledge = setting({}, "Memory, exploring and gossip.")
    calls: Calls = setting({}, "Alarm, food and mating calls.")
    emotions: Emotions = setting({}, "Emotions, from beliefs and desires.")
    infection: Infection = setting({}, "A sickness that spreads by contact.")
    flocking: Flocking = setting({}, "Steering.")
    smell: Smell = setting({}, "Leaving and following scent.")
    comfort: Comfort = setting({}, "Well-being.")
    breeding: Breeding = setting({}, "Mates and young.")
    needs: Rows[Need] = setting({}, "Needs, by name.")
    actions: Rows[Action] = setting({}, "Actions, by name.")
