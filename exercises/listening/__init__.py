"""What a student's line does: it answers, shows a step, asks, is lost, or only chats."""
