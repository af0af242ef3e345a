"""Widgets that several screens use. Other people's text reaches them as `Content`, never as markup."""
