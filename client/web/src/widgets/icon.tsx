const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tick: "M5 13l5 5 9-12",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  sound: "M4 10v4h4l5 4V6l-5 4zM17 9c1.500 2 1.500 4 0 6M20 6c3 4 3 8 0 12",
  up: "M6 14l6-6 6 6",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  anticlockwise: "M4 4v6h6M5 10a8 8 0 1 1 1 7",
  clockwise: "M20 4v6h-6M19 10a8 8 0 1 0-1 7",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10v4",
  send: "M4 12h15M13 6l6 6-6 6",
  enlarge: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void; disabled?: boolean }) {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="round" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
