"""What the readers of Tabletop Simulator, PlayingCards.io and VirtualTabletop.io share."""
