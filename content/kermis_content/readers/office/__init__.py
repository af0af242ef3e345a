"""Spreadsheets and Word documents."""
