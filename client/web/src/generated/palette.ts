/* Generated from the Python side by `make web`. */
export const NIGHT = "#0d0a24" as const;
export const BOOTH = "#1d1745" as const;
export const RAIL = "#3a2f78" as const;
export const DUSK = "#6b2a6e" as const;
export const CREAM = "#fff3d6" as const;
export const HAZE = "#a9a1d6" as const;
export const GOLD = "#ffcf40" as const;
export const RED = "#e0304a" as const;
export const PINK = "#ff8fb3" as const;
export const MINT = "#5fe0a0" as const;
export const SKY = "#5fc8ff" as const;
export const BULBS = ["#ffcf40", "#ff8fb3", "#5fc8ff", "#5fe0a0"] as const;
export const SEAT_COLOURS = ["#5fc8ff", "#ff8fb3", "#5fe0a0", "#ffa347", "#c9a0ff", "#e6e65f", "#ff7a6b", "#5fe6e0", "#8fa8ff", "#ff87e6", "#a8e66b", "#e6bf8f", "#d7d7ff", "#5fbf8f", "#d78f8f", "#87afd7"] as const;
