/* Generated from the Python side by `make web`. */
export const COLOURS = ["sky", "pink", "mint", "orange", "lilac", "lemon", "coral", "turquoise", "cornflower", "orchid", "lime", "sand", "silver", "jade", "rose", "steel"] as const;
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
export const LOOK_COLOURS = {"sky": "#5fc8ff", "pink": "#ff8fb3", "mint": "#5fe0a0", "orange": "#ffa347", "lilac": "#c9a0ff", "lemon": "#e6e65f", "coral": "#ff7a6b", "turquoise": "#5fe6e0", "cornflower": "#8fa8ff", "orchid": "#ff87e6", "lime": "#a8e66b", "sand": "#e6bf8f", "silver": "#d7d7ff", "jade": "#5fbf8f", "rose": "#d78f8f", "steel": "#87afd7"} as const;
