"""What a crew meets at a world in a week, and what it can earn there. All of it is rolled on demand."""
