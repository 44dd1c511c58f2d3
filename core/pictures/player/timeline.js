// When each step appears in play: slowly at first, then ever faster, pausing at milestones.

const PLAY_SECONDS = 28;
const MILESTONE_SECONDS = 1.3;

function timeline(last, firstSeconds, milestones) {
  const pause = Math.min(MILESTONE_SECONDS, 8 / Math.max(milestones.length, 1));
  const budget = PLAY_SECONDS - pause * milestones.length;
  const dwell = (step, haste) => firstSeconds / (1 + step / 5) ** haste;
  const total = (haste) => {
    let sum = 0;
    for (let step = 0; step < last; step++) sum += dwell(step, haste);
    return sum;
  };
  let [slow, fast] = [0, 4];
  for (let round = 0; round < 10; round++) {
    const haste = (slow + fast) / 2;
    if (total(haste) > budget) slow = haste;
    else fast = haste;
  }
  const pauses = new Set(milestones.map(([step]) => step));
  const times = new Float64Array(last + 1);
  for (let step = 0; step < last; step++) {
    times[step + 1] = times[step] + dwell(step, fast) + (pauses.has(step) ? pause : 0);
  }
  return times;
}
