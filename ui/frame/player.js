// Ties a player to Streamlit, which calls this whenever the data or the theme changes.

const players = new WeakMap();

function playerIn(root) {
  const send = (key, value) =>
    player.component.setTriggerValue(key, { ...value, stamp: player.frame.stamp });
  const player = new Player(root, mount, {
    rest: (step) => player.component.setStateValue("rest", { step, cue: player.frame.cue[0] }),
    emit: (name, value) => send("event", { name, value }),
    ask: (action, details) => send("save", { action, name: player.frame.name, ...details }),
    covered: () => document.querySelector(".stDialog"),
  });
  return player;
}

export default function (component) {
  const root = component.parentElement;
  if (!players.has(root)) players.set(root, playerIn(root));
  const player = players.get(root);
  const [frame, body] = unpack(component.data);
  player.component = component;
  player.update(frame, frame.stamp === player.frame?.stamp ? player.record : unpack(body)[0]);
  return () => {
    player.close();
    players.delete(root);
  };
}
