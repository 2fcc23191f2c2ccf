"""The sectioned genetic algorithm. A population is an array: individual, section, gene."""

from collections.abc import Callable
from dataclasses import astuple

import numpy as np

from .alleles import Alleles, Array
from .fitness import Fitness
from .settings import Search

SETTLED = 0.001  # the gain in fitness per gene and unit of weight at which the search stops
BLOCK = 200_000  # genes, over all individuals, that evolve at once


def evolve(fitness: Fitness, search: Search, rng: np.random.Generator) -> Array:
    """The fittest solution found: a row of the alleles for each form."""
    breeder, solution = _Breeder(fitness.alleles, rng), fitness.first_solution()
    genes = np.flatnonzero(breeder.choices > 1)
    if not len(genes):
        return solution
    for generation in range(0, search.generations, search.mu):
        sections = _cut(genes, search.section, rng)
        section = np.full(len(solution), -1)
        section[sections] = np.arange(len(sections))[:, None]
        judge = fitness.of_sections(solution, section)
        before = judge(solution[sections]).sum()
        blocks = min(sections.size * search.population // BLOCK + 1, len(sections))
        for block in np.array_split(sections, blocks):
            population = np.repeat(solution[block][None], search.population, axis=0)
            generations = min(search.mu, search.generations - generation)
            solution[block] = breeder.fittest(population, judge, generations)
        gain = judge(solution[sections]).sum() - before
        if gain < SETTLED * sum(astuple(fitness.weights)) * len(genes):
            break
    return solution


def _cut(genes: Array, size: int, rng: np.random.Generator) -> Array:
    """Equal runs of the sorted list from a random place on, since neighbours share stems.

    The few genes left over wait for the next cut.
    """
    size = min(size, len(genes))
    return np.roll(genes, rng.integers(len(genes)))[: len(genes) // size * size].reshape(-1, size)


class _Breeder:
    def __init__(self, alleles: Alleles, rng: np.random.Generator) -> None:
        self.alleles, self.rng = alleles, rng
        self.first = alleles.firsts()
        self.choices = np.diff(self.first, append=len(alleles.form))
        self.shortest = alleles.end[self.first]
        place = alleles.end - self.shortest[alleles.form]
        self.by_length = np.repeat(self.first[:, None], place.max() + 1, axis=1)
        self.by_length[alleles.form, place] = np.arange(len(place))

    def fittest(
        self, population: Array, judge: Callable[[Array], Array], generations: int
    ) -> Array:
        """Each section's best individual after so many generations."""
        forms, sections = self.alleles.form[population[0]], np.arange(population.shape[1])
        fitness = judge(population)
        for _ in range(generations):
            elite = population[fitness.argmax(axis=0), sections]
            parents = self._select(population, fitness), self._select(population, fitness)
            population = self._mutate(self._cross(*parents), forms)
            population[0] = elite
            fitness = judge(population)
        return population[fitness.argmax(axis=0), sections]

    def _select(self, population: Array, fitness: Array) -> Array:
        """The winners of tournaments of three."""
        entrants = self.rng.integers(len(population), size=(3, *fitness.shape))
        sections = np.arange(population.shape[1])
        winner = np.choose(fitness[entrants, sections].argmax(axis=0), entrants)
        return population[winner, sections]

    def _cross(self, mothers: Array, fathers: Array) -> Array:
        """Crossover at one point."""
        point = self.rng.integers(mothers.shape[2], size=(*mothers.shape[:2], 1))
        return np.where(np.arange(mothers.shape[2]) < point, mothers, fathers)

    def _mutate(self, population: Array, forms: Array) -> Array:
        """One gene takes a random allele. Half the time, all that can take its stem follow."""
        shape = (*population.shape[:2], 1)
        form = forms[np.arange(len(forms))[:, None], self.rng.integers(forms.shape[1], size=shape)]
        allele = self.first[form] + self.rng.integers(self.choices[form])
        place = np.clip(
            self.alleles.end[allele] - self.shortest[forms], 0, self.by_length.shape[1] - 1
        )
        alike = self.by_length[forms, place]
        follows = (self.alleles.stem[alike] == self.alleles.stem[allele]) & (
            self.rng.random(shape) < 0.5
        )
        return np.where(follows | (forms == form), alike, population)
