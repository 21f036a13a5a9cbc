// The counts and groups, indexed by member, and the part of them that is drawn at one time.

/** A network within these limits is drawn whole. */
const WHOLE = { members: 120, groups: 300 };
/** A neighbourhood keeps within these, and grows by further rings until it has `enough` members. */
const NEAR = { members: 60, groups: 80, enough: 30 };

/** Sets of members, stored end to end, that can also be looked up by member. */
class Sets {
  constructor(count, sizeOf, members, weights) {
    Object.assign(this, { count, weights, all: Uint32Array.from(members) });
    this.starts = new Uint32Array(count + 1);
    for (let set = 0; set < count; ++set) this.starts[set + 1] = this.starts[set] + sizeOf(set);

    const ends = new Uint32Array(data.labels.length + 1);
    for (let i = 0; i < members.length; ++i) ++ends[members[i]];
    for (let member = 1; member < ends.length; ++member) ends[member] += ends[member - 1];
    this.holders = new Uint32Array(members.length);
    for (let set = count - 1; set >= 0; --set) {
      for (let i = this.starts[set]; i < this.starts[set + 1]; ++i)
        this.holders[--ends[members[i]]] = set;
    }
    this.holderStarts = ends;
  }

  static named(name) {
    const sizes = data[`${name}Sizes`];
    return new Sets(
      sizes.length,
      (set) => sizes[set],
      data[`${name}Members`],
      data[`${name}Weights`],
    );
  }

  size(set) {
    return this.starts[set + 1] - this.starts[set];
  }

  members(set) {
    return this.all.subarray(this.starts[set], this.starts[set + 1]);
  }

  /** The sets that hold a member, ascending. */
  holding(member) {
    return this.holders.subarray(this.holderStarts[member], this.holderStarts[member + 1]);
  }

  /** The sets whose members all lie in a Set. */
  within(members) {
    const found = [];
    for (const member of members) {
      for (const set of this.holding(member)) {
        if (this.all[this.starts[set]] !== member) continue;
        if (this.members(set).every((other) => members.has(other))) found.push(set);
      }
    }
    return found.sort((a, b) => a - b);
  }
}

const groups = Sets.named("group");
const unexplained = Sets.named("unexplained");
const counts = new Sets(
  data.rowMembers ? data.rows : 0,
  () => data.order,
  data.rowMembers ?? [],
  data.rowWeights ?? [],
);
const fitsWhole = data.labels.length <= WHOLE.members && groups.count <= WHOLE.groups;

/** A view has a Set of members, the groups drawn on them, and how many near ones are omitted. */
const wholeView = () => ({ members: new Set(data.labels.keys()), groups: range(groups.count) });

/** The seeds with the groups around them, ring by ring. `first` is a group that must be drawn. */
function neighbourhood(seeds, first) {
  const members = new Set(seeds.slice(0, WHOLE.members));
  const drawn = new Set(first === undefined ? [] : [first]);
  const admit = (sets, set) => {
    if (sets.size(set) > NEAR.members) return false;
    const fresh = sets.members(set).filter((member) => !members.has(member));
    if (fresh.length > 0 && members.size + fresh.length > NEAR.members) return false;
    fresh.forEach((member) => members.add(member));
    return true;
  };
  const around = (sets, ring) => new Set(ring.flatMap((member) => [...sets.holding(member)]));

  let touching;
  for (let ring = [...members]; ring.length > 0;) {
    const before = members.size;
    // The heaviest groups come first, since there may be no room for the rest.
    const near = [...around(groups, ring)].sort(
      (a, b) => groups.weights[b] - groups.weights[a] || a - b,
    );
    touching ??= near;
    for (const group of near) {
      if (drawn.size < NEAR.groups && admit(groups, group)) drawn.add(group);
    }
    for (const rest of around(unexplained, ring)) {
      if (members.size < NEAR.enough) admit(unexplained, rest);
    }
    ring = members.size < NEAR.enough ? [...members].slice(before) : [];
  }
  for (const group of groups.within(members)) {
    if (drawn.size < NEAR.groups) drawn.add(group);
  }
  const omitted = touching.filter((group) => !drawn.has(group)).length;
  return { members, groups: [...drawn].sort((a, b) => a - b), omitted };
}
